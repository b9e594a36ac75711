#include "stubgen/host/crash_guard.h"

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <exception>
#include <mutex>

namespace cxxtract {
namespace {

/// Inside a recovery context, exiting returns to it.
[[noreturn]] void leaveQuietly(void* /*unused*/, const char* reason, bool /*unused*/) {
  if (llvm::CrashRecoveryContext::GetCurrent() == nullptr) {
    llvm::errs() << "LLVM failed: " << reason << "\n";
  }
  llvm::sys::Process::Exit(1);
}

void enableRecovery() {
  llvm::CrashRecoveryContext::Enable();
  struct sigaction onFault{};
  sigaction(SIGSEGV, nullptr, &onFault);
  onFault.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &onFault, nullptr);
  llvm::install_fatal_error_handler(leaveQuietly);
  // The allocator aborts with its lock held, and nothing can go on after that.
  std::signal(SIGABRT, SIG_DFL);
}

/// A fault inside the allocator leaves its lock held. The alarm then ends the process.
void checkAllocator() {
  constexpr unsigned kPatienceInSeconds = 10;
  constexpr size_t kBeyondThreadCache = 8192;
  static std::mutex oneAlarm;
  const std::scoped_lock lock(oneAlarm);
  alarm(kPatienceInSeconds);
  void* volatile block = std::malloc(kBeyondThreadCache);
  std::free(block);
  alarm(0);
}

}  // namespace

SignalStack::SignalStack() : memory_(size_t{256} << 10U) {
  const stack_t stack{.ss_sp = memory_.data(), .ss_size = memory_.size()};
  sigaltstack(&stack, &previous_);
}

SignalStack::~SignalStack() { sigaltstack(&previous_, nullptr); }

bool survives(const std::function<void()>& work) {
  static std::once_flag enabled;
  std::call_once(enabled, enableRecovery);
  std::exception_ptr thrown;  // LLVM's frames cannot be unwound
  const SignalStack signalStack;
  llvm::CrashRecoveryContext recovery;
  const bool survived = recovery.RunSafely([&] {
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
  });
  if (thrown) {
    std::rethrow_exception(thrown);
  }
  if (!survived) {
    checkAllocator();
  }
  return survived;
}

}  // namespace cxxtract
