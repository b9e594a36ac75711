// Where Clang's programs and headers are: in the tool's own folder if it came with them, and else
// where they were when it was built.
#pragma once

#include <string>

namespace cxxtract {

/// The path of a program such as `clang++` or `ld.lld`.
std::string llvmProgram(const std::string& name);

/// The folder of the headers that come with Clang.
std::string clangResourceFolder();

}  // namespace cxxtract
