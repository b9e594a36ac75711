// Runs other programs, never through a shell.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/host/files.h"

namespace cxxtract {

struct ProcessResult {
  bool succeeded = false;
  std::string output;
  std::string errors;
};

/// `command` starts with a path. What it prints passes through files in `workFolder`.
ProcessResult runProcess(const std::vector<std::string>& command, const fs::path& workFolder);

std::optional<fs::path> findOnPath(const std::string& program);

/// Empty if it is not set.
std::string environmentVariable(const char* name);

}  // namespace cxxtract
