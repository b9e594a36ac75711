#include "stubgen/tools.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/ThreadPool.h>

#include <cerrno>
#include <cstring>
#include <exception>
#include <fstream>

#include "model/basics.h"

namespace cxxtract {

ToolResult runTool(const std::string& tool, const std::vector<std::string>& arguments,
                   const std::filesystem::path& log) {
  const std::string program = CXXTRACT_LLVM_BIN "/" + tool;
  std::vector<llvm::StringRef> command{program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  saveBytes(log, "");
  std::string problem;
  const int status =
      llvm::sys::ExecuteAndWait(program, command, std::nullopt,
                                {llvm::StringRef(), log.native(), log.native()}, 0, 0, &problem);
  if (status < 0) {
    throw UserError(
        fmt::format("{} did not run: {}. Check that Clang 22 and lld 22 are installed.\n{}",
                    program, problem, loadBytes(log)));
  }
  return {status == 0, loadBytes(log)};
}

std::string loadBytes(const std::filesystem::path& file) {
  auto buffer = llvm::MemoryBuffer::getFile(file.native());
  if (!buffer) {
    throw UserError(fmt::format("cannot read {}: {}", file.native(), buffer.getError().message()));
  }
  return (*buffer)->getBuffer().str();
}

void saveBytes(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream stream(file, std::ios::binary);
  stream << bytes << std::flush;
  if (!stream) {
    throw UserError(fmt::format("cannot write {}: {}", file.native(), std::strerror(errno)));
  }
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
