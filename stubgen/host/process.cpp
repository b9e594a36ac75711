#include "stubgen/host/process.h"

#include <llvm/Support/Program.h>

#include <array>

#include "stubgen/host/file_bytes.h"

namespace cxxtract {

ProcessResult runProcess(const std::vector<std::string>& command,
                         const std::filesystem::path& log) {
  const std::string output = log.native() + ".out";
  const std::string errors = log.native() + ".err";
  writeFile(output, "");
  writeFile(errors, "");
  const std::vector<llvm::StringRef> words(command.begin(), command.end());
  const std::array<std::optional<llvm::StringRef>, 3> redirects{"", output, errors};
  std::string failure;
  const int status =
      llvm::sys::ExecuteAndWait(command.front(), words, std::nullopt, redirects, 0, 0, &failure);
  return {status == 0, readFile(output), readFile(errors), failure};
}

}  // namespace cxxtract
