#include "stubgen/tools.h"

#include <fmt/format.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/ThreadPool.h>

#include <exception>

#include "model/basics.h"

namespace cxxtract {

ToolResult runTool(const std::string& tool, const std::vector<std::string>& arguments,
                   const std::filesystem::path& log) {
  const std::string program = CXXTRACT_LLVM_BIN "/" + tool;
  std::vector<llvm::StringRef> command{program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  writeFile(log, "");
  std::string problem;
  const int status =
      llvm::sys::ExecuteAndWait(program, command, std::nullopt,
                                {llvm::StringRef(), log.native(), log.native()}, 0, 0, &problem);
  if (status < 0) {
    throw UserError(
        fmt::format("{} did not run: {}. Check that Clang 22 and lld 22 are installed.\n{}",
                    program, problem, readFile(log)));
  }
  return {status == 0, readFile(log)};
}

void inParallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  llvm::DefaultThreadPool pool;
  for (size_t index = 0; index < count; ++index) {
    pool.async([&, index] {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    });
  }
  pool.wait();
  for (const auto& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace cxxtract
