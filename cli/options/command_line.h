// From the words of the command to what it asks for.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/options/options.h"

namespace cxxtract {

struct PrintRequest {
  std::string text;
};

struct ExplainRequest {
  std::string name;
  std::string output = "out";
};

using Request = std::variant<Options, ExplainRequest, PrintRequest>;

/// Reads argument files, the configuration and compile_flags.txt too. Throws UserError.
Request parseCommandLine(const std::vector<std::string>& arguments);

}  // namespace cxxtract
