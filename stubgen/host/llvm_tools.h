// LLVM's programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "stubgen/host/process.h"

namespace cxxtract {

/// As `runProcess` does. Throws UserError if the program is missing or crashes.
ProcessResult runLlvmTool(const std::string& tool, std::vector<std::string> arguments,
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

}  // namespace cxxtract
