// The stubs as a CMake project that any compiler can build.
#pragma once

#include <string>
#include <vector>

#include "model/stubs.h"
#include "stubgen/compile/user_sources.h"
#include "stubgen/stub_builder.h"

namespace cxxtract {

struct Project {
  std::string name;
  std::string fingerprint;
  Compilation compilation;
  std::vector<UserSource> sources;
  std::string exports;  // the linker script
  std::vector<std::string> linkArguments;
};

std::vector<TextFile> printProject(const Project& project, const StubSet& stubs,
                                   const LinkOptions& options);

}  // namespace cxxtract
