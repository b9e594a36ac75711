// LLVM's programs and threads.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "stubgen/host/file_bytes.h"

namespace cxxtract {

struct ToolResult {
  bool succeeded = false;
  std::string output;  // both streams
};

/// Runs one of LLVM's programs, whose output passes through the file `log`.
ToolResult runTool(const std::string& tool, const std::vector<std::string>& arguments,
                   const std::filesystem::path& log);

/// Another name for a file that one of them is to write, since they rewrite each `%` in its path.
class OutputAlias {
 public:
  explicit OutputAlias(const std::filesystem::path& file);
  OutputAlias(const OutputAlias&) = delete;
  OutputAlias& operator=(const OutputAlias&) = delete;
  ~OutputAlias();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  int folder_;  // which they inherit
  std::string path_;
};

/// Calls `work` for each index below `count`, on all cores. Rethrows the lowest index's exception.
void inParallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace cxxtract
