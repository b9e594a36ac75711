#include "cli/host/resource_limits.h"

#include <llvm/Support/ErrorHandling.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <tuple>

namespace cxxtract {

void giveUp(std::string_view cause) {
  static std::mutex firstCause;
  const std::scoped_lock lock(firstCause);
  constexpr std::string_view kAdvice =
      "\nA macro, template or type may expand without end. Leave it out with --exclude, or bind "
      "less at once: fewer headers, or --include.\n";
  // The log would allocate.
  for (const std::string_view part : {std::string_view("cxxtract: error: "), cause, kAdvice}) {
    std::ignore = write(STDERR_FILENO, part.data(), part.size());
  }
  std::_Exit(EXIT_FAILURE);
}

void checkMemory() {
  constexpr std::int64_t kKibibyte = 1024;
  const std::int64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (usage.ru_maxrss * kKibibyte > installed / 4 * 3) {
    giveUp("out of memory: the run has taken three quarters of the machine's.");
  }
}

void giveUpWhenAllocationFails() {
  std::set_new_handler([] { giveUp("out of memory."); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { giveUp("out of memory."); });
}

}  // namespace cxxtract
