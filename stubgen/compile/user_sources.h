// The C and C++ files that the user has compiled into the stub library.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reader/reader.h"
#include "stubgen/platform/link_options.h"
#include "stubgen/print/project.h"

namespace cxxtract {

struct UserSource : SourceFile {
  std::filesystem::path object;
  std::optional<LiftedModule> code;
  std::vector<std::string> filesRead;
};

/// Throws UserError with the compiler's message.
std::vector<UserSource> compileUserSources(const LinkOptions& options);

}  // namespace cxxtract
