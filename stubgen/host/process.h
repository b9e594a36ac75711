// Runs other programs, never through a shell.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cxxtract {

struct ProcessResult {
  bool succeeded = false;
  std::string output;
  std::string errors;
  std::string failure;  // why it did not start, or did not end by itself; else empty
};

/// `command` starts with a path. What it prints passes through files whose paths start with `log`.
ProcessResult runProcess(const std::vector<std::string>& command, const std::filesystem::path& log);

}  // namespace cxxtract
