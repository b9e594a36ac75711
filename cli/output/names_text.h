// The text of a names file.
#pragma once

#include <string>
#include <vector>

#include "model/name_lock.h"

namespace cxxtract {

struct NamesText {
  std::vector<std::string> comments;
  std::string javaPackage;  // empty if the text is
  NameLock names;
};

/// Throws UserError, with `file` and the line, for any text but what `printNames` gives or a person
/// would make of that.
NamesText parseNames(const std::string& text, const std::string& file);

std::string printNames(const NamesText& contents);

}  // namespace cxxtract
