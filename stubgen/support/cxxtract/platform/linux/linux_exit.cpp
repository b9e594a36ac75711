#include "linux_exit.h"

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
#include <thread>

#include "cxxtract/heap/hooks.h"

// The C library has them, and libc++'s headers leave them out.
extern "C" int __cxa_atexit(void (*destructor)(void*), void* object, void* library) noexcept;
extern "C" void __cxa_finalize(void* library);

namespace cxxtract::platform {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBetweenLooks(10);
constexpr std::chrono::seconds kTimeToBlock(1);
constexpr std::chrono::seconds kTimeToWork(20);

constinit std::atomic<ExitListener*> listeners = nullptr;
constinit std::atomic<bool> hasExitBegun = false;

// Returns the thread that another is joining, or whose mutex it waits for; or 0. glibc's join waits
// while a word has the thread's number, and a contended mutex has its owner's two words further on.
int64_t threadAwaitedBy(int64_t thread) {
  constexpr unsigned kContended = 2;
  constexpr uintptr_t kSmallestPage = 4096;
  const std::string path = "/proc/self/task/" + std::to_string(thread) + "/syscall";
  FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) {
    return 0;
  }
  long call = 0;
  uintptr_t word = 0;
  uintptr_t value = 0;
  const int fields = std::fscanf(file, "%ld %" SCNxPTR " %*x %" SCNxPTR, &call, &word, &value);
  std::fclose(file);
  if (fields != 3 || call != SYS_futex) {
    return 0;
  }
  const bool isMutex = static_cast<unsigned>(value) == kContended &&
                       word % kSmallestPage + 3 * sizeof(int) <= kSmallestPage;
  return isMutex ? reinterpret_cast<const volatile int*>(word)[2] : static_cast<int>(value);
}

Stranded findStranded(int64_t thread) {
  Stranded worst = Stranded::kNone;
  for (const ExitListener* next = listeners; next != nullptr; next = next->next) {
    worst = std::max(worst, next->findStranded(thread));
  }
  return worst;
}

// Returns when the thread that runs destructors seems to need one that will not come back from
// Java.
void awaitStall(int64_t runner) {
  Clock::time_point lastAlone = Clock::now();
  Clock::time_point lastFree = lastAlone;
  while (Clock::now() - lastFree < kTimeToBlock && Clock::now() - lastAlone < kTimeToWork) {
    std::this_thread::sleep_for(kBetweenLooks);
    const Stranded stranded = findStranded(runner);
    if (stranded == Stranded::kForGood) {
      return;
    }
    const bool isAlone = stranded == Stranded::kNone;
    lastAlone = isAlone ? Clock::now() : lastAlone;
    const bool isFree = isAlone || findStranded(threadAwaitedBy(runner)) < Stranded::kInJava;
    lastFree = isFree ? Clock::now() : lastFree;
  }
}

[[noreturn]] void endProcess(int status) {
  std::fflush(nullptr);
  std::_Exit(status);
}

// Runs the destructors that no thread has begun.
int64_t startRunner(int status) {
  std::promise<int64_t> started;
  std::future<int64_t> runner = started.get_future();
  std::thread([status, started = std::move(started)]() mutable {
    started.set_value(threadNumber());
    __cxa_finalize(nullptr);
    endProcess(status);
  }).detach();
  return runner.get();
}

// A destructor that is stuck costs only itself.
void supervise(int64_t runner, int status) try {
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
      std::thread(supervise, threadNumber(), status).detach();
    }
  } catch (const std::system_error&) {
    if (findStranded(threadNumber()) != Stranded::kNone) {
      endProcess(status);
    }
  }
}

}  // namespace

int64_t threadNumber() { return gettid(); }

void renewExitHandler() { on_exit(beginExit, nullptr); }

int (*const volatile kRegisterDestructor)(void (*)(void*), void*, void*) = __cxa_atexit;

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
