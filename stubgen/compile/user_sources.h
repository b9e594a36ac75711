// The C and C++ files that the user has compiled into the stub library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stubgen/stub_builder.h"

namespace cxxtract {

struct UserSource {
  std::filesystem::path file;
  Language language = Language::Cxx;
  std::vector<std::string> flags;  // those with which it compiled
  std::filesystem::path object;
  std::vector<std::string> filesRead;
};

/// Throws UserError with the compiler's message.
std::vector<UserSource> compileUserSources(const LinkOptions& options);

}  // namespace cxxtract
