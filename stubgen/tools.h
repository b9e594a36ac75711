// LLVM's programs and threads.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "stubgen/file_bytes.h"

namespace cxxtract {

struct ToolResult {
  bool succeeded = false;
  std::string output;
};

/// Runs one of LLVM's programs, whose messages pass through the file `log`. Its standard output
/// goes to `product` if there is one: given such a path itself, it would rewrite each `%` in it.
ToolResult runTool(const std::string& tool, const std::vector<std::string>& arguments,
                   const std::filesystem::path& log, const std::filesystem::path& product = {});

/// Calls `work` for each index below `count`, on all cores. Rethrows the lowest index's exception.
void inParallel(size_t count, const std::function<void(size_t)>& work);

template <typename T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace cxxtract
