#include "stubgen/host/llvm_tools.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "compiler/llvm_files.h"
#include "model/basics.h"

namespace cxxtract {

ProcessResult runLlvmTool(const std::string& tool, std::vector<std::string> arguments,
                          const std::filesystem::path& log) {
  arguments.insert(arguments.begin(), llvmProgram(tool));
  ProcessResult result = runProcess(arguments, log);
  if (!result.failure.empty()) {
    throw UserError(
        fmt::format("{} did not run: {}. Check that it is installed, and is executable.\n{}",
                    arguments.front(), result.failure, result.errors));
  }
  return result;
}

OutputAlias::OutputAlias(const std::filesystem::path& file)
    : folder_(open(file.parent_path().c_str(), O_PATH | O_DIRECTORY)),
      path_(fmt::format("/proc/self/fd/{}/{}", folder_, file.filename().native())) {}

OutputAlias::~OutputAlias() { close(folder_); }

}  // namespace cxxtract
