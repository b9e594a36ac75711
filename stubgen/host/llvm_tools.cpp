#include "stubgen/host/llvm_tools.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>
#include <unistd.h>

#include <atomic>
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

OutputAlias::OutputAlias(const std::filesystem::path& file)
    : folder_(open(file.parent_path().c_str(), O_PATH | O_DIRECTORY)),
      path_(fmt::format("/proc/self/fd/{}/{}", folder_, file.filename().native())) {}

OutputAlias::~OutputAlias() { close(folder_); }

void inParallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> next = 0;
  const auto serve = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  constexpr unsigned kStackBytes = 128U << 20U;  // Clang recurses as deep as the input
  std::vector<llvm::thread> threads;
  while (threads.size() <
         std::min<size_t>(count, llvm::hardware_concurrency().compute_thread_count())) {
    threads.emplace_back(std::optional(kStackBytes), serve);
  }
  for (llvm::thread& thread : threads) {
    thread.join();
  }
  for (const auto& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace cxxtract
