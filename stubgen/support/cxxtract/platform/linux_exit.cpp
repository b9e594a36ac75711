#include "linux_exit.h"

#include <cxxabi.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <string>
#include <system_error>

#include "cxxtract/heap/hooks.h"

namespace cxxtract::platform {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenLooks(10);
constexpr std::chrono::seconds kTimeToBlock(1);
constexpr std::chrono::seconds kTimeToWork(20);

constinit std::atomic<ExitListener*> listeners = nullptr;
constinit std::atomic<bool> hasExitBegun = false;

// The thread that runs static destructors.
struct Runner {
  std::thread::id id = std::this_thread::get_id();
  pid_t task = gettid();

  // As in a join or a lock. Work and sleep end by themselves.
  [[nodiscard]] bool isBlocked() const {
    FILE* file = std::fopen(("/proc/self/task/" + std::to_string(task) + "/syscall").c_str(), "re");
    if (file == nullptr) {
      return false;
    }
    long number = 0;
    uintptr_t timeout = 0;
    const bool isInCall = std::fscanf(file, "%ld %*x %*x %*x %" SCNxPTR, &number, &timeout) == 2;
    std::fclose(file);
    return isInCall && number == SYS_futex && timeout == 0;
  }
};

Stranded findStranded(const Runner& runner) {
  Stranded worst = Stranded::kNone;
  for (const ExitListener* next = listeners; next != nullptr; next = next->next) {
    worst = std::max(worst, next->findStranded(runner.id));
  }
  return worst;
}

// Returns when a runner seems to wait for a thread that will never come back from Java.
void awaitStall(const Runner& runner) {
  Clock::time_point lastAlone = Clock::now();
  Clock::time_point lastMoving = lastAlone;
  while (Clock::now() - lastMoving < kTimeToBlock && Clock::now() - lastAlone < kTimeToWork) {
    std::this_thread::sleep_for(kBetweenLooks);
    const Stranded stranded = findStranded(runner);
    if (stranded == Stranded::kExiting) {
      return;
    }
    lastAlone = stranded == Stranded::kNone ? Clock::now() : lastAlone;
    lastMoving = stranded == Stranded::kNone || !runner.isBlocked() ? Clock::now() : lastMoving;
  }
}

[[noreturn]] void endProcess(int status) {
  std::fflush(nullptr);
  std::_Exit(status);
}

// Runs the destructors that no thread has begun.
Runner startRunner(int status) {
  std::promise<Runner> started;
  std::future<Runner> runner = started.get_future();
  std::thread([status, started = std::move(started)]() mutable {
    started.set_value(Runner{});
    abi::__cxa_finalize(nullptr);
    endProcess(status);
  }).detach();
  return runner.get();
}

// A destructor that is stuck costs only itself.
void supervise(Runner runner, int status) try {
  while (true) {
    awaitStall(runner);
    runner = startRunner(status);
  }
} catch (const std::system_error&) {
  endProcess(status);
}

void beginExit(int status, void* /*unused*/) {
  if (hasExitBegun.exchange(true)) {
    return;
  }
  heap::spareFreedMemory();
  for (const ExitListener* next = listeners; next != nullptr; next = next->next) {
    *next->hasBegun = true;
  }
  try {
    if (listeners != nullptr) {
      std::thread(supervise, Runner{}, status).detach();
    }
  } catch (const std::system_error&) {
    if (findStranded(Runner{}) != Stranded::kNone) {
      endProcess(status);
    }
  }
}

}  // namespace

void renewExitHandler() { on_exit(beginExit, nullptr); }

int (*const volatile kRegisterDestructor)(void (*)(void*), void*, void*) = abi::__cxa_atexit;

int registerDestructor(void (*destructor)(void*), void* object, void* library) {
  const int failure = kRegisterDestructor(destructor, object, library);
  renewExitHandler();
  return failure;
}

void addExitListener(ExitListener* listener) {
  listener->next = listeners;
  while (!listeners.compare_exchange_weak(listener->next, listener)) {
  }
}

}  // namespace cxxtract::platform
