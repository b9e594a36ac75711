// A file that an option writes outside the outputs, and so has no record of being ours.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "cli/host/files.h"

namespace cxxtract {

struct SideFile {
  const char* option;
  fs::path path;  // empty if the option was not given
  std::function<bool(std::string_view text)> isEarlierOne;

  /// Throws UserError if writing would replace anything else.
  void check(const std::set<std::string>& inputs) const;

  /// Checks, and writes if the option was given.
  void write(const std::set<std::string>& inputs, std::string_view text) const;
};

}  // namespace cxxtract
