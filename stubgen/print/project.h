// The stubs as a CMake project that any compiler can build.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "model/stubs.h"
#include "stubgen/platform/link_options.h"

namespace cxxtract {

/// A file of the user's that is compiled into the stub library.
struct SourceFile {
  std::filesystem::path file;
  Language language = Language::Cxx;
  std::vector<std::string> flags;  // those with which it compiled
};

struct Project {
  std::string name;
  std::map<std::string, std::string> texts;  // the fingerprint and its like, by symbol
  Compilation compilation;
  std::vector<SourceFile> sources;
  TextFile exports;  // for the linker
  std::vector<std::string> linkArguments;
};

std::vector<TextFile> printProject(const Project& project, const StubSet& stubs,
                                   const LinkOptions& options);

}  // namespace cxxtract
