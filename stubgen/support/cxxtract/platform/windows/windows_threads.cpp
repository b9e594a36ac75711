#include "windows_threads.h"

#include <memory>
#include <utility>

#include "cxxtract/platform/per_thread.h"
#include "cxxtract/platform/static_mutex.h"
#include "windows_exit.h"
#include "windows_service.h"

namespace cxxtract::platform {
namespace {

CXXTRACT_PER_THREAD ThreadRecord eachRecord;

// Its callback runs as a thread ends, before the loader's lock is taken.
constinit DWORD endSlot = FLS_OUT_OF_INDEXES;

void runHooks(ThreadRecord& thread) {
  while (thread.hooks != nullptr) {
    const std::unique_ptr<ThreadRecord::Hook> hook(std::exchange(thread.hooks, thread.hooks->next));
    hook->function(hook->value);
  }
}

// It also runs for a fiber that another thread deletes, and at exit.
void endThread(void* record) {
  ThreadRecord& thread = ofThisThread(eachRecord);
  if (record == &thread && !isLastThread()) {
    runHooks(thread);
    thread.hasEnded = true;
  }
}

// That of a fiber, while one runs.
Stack presentStack() {
  MEMORY_BASIC_INFORMATION top{};
  const auto* end = static_cast<const char*>(reinterpret_cast<NT_TIB*>(NtCurrentTeb())->StackBase);
  VirtualQuery(end - 1, &top, sizeof top);
  const auto* lowest = static_cast<const char*>(top.AllocationBase);
  return {lowest, static_cast<size_t>(end - lowest)};
}

bool isFiber() {
  static auto* const ask = exportOf<BOOL()>(GetModuleHandleW(L"kernel32.dll"), "IsThreadAFiber");
  return ask() != 0;
}

}  // namespace

void beginRecordingThreads() {
  endSlot = FlsAlloc(endThread);
  ownThreadRecord();
}

ThreadRecord& ownThreadRecord() {
  ThreadRecord& thread = ofThisThread(eachRecord);
  if (thread.stack.size == 0 && !isFiber()) {
    thread.stack = presentStack();
    FlsSetValue(endSlot, &thread);
  }
  return thread;
}

void endThreadInLoader(ThreadRecord& thread) {
  thread.hasEnded = true;
  runHooks(thread);
}

Stack stackOfThisThread() {
  const Stack stack = service().thisThread().stack;
  return stack.size != 0 ? stack : Stack{nullptr, 1};
}

ThreadEndHook::ThreadEndHook(void (*function)(void*))
    : key_(reinterpret_cast<uintptr_t>(function)) {}

void ThreadEndHook::arm(void* value) const {
  auto* function = reinterpret_cast<void (*)(void*)>(key_);
  ThreadRecord& thread = service().thisThread();
  if (thread.hasEnded) {
    function(value);
  } else {
    thread.hooks = new ThreadRecord::Hook{function, value, thread.hooks};
  }
}

bool mayAwaitThreads() { return !service().thisThread().hasEnded; }

bool& isAttachedByStubs() { return service().thisThread().isAttachedByStubs; }

int64_t threadNumber() { return GetCurrentThreadId(); }

void StaticMutex::lock() { AcquireSRWLockExclusive(reinterpret_cast<SRWLOCK*>(&state_)); }

void StaticMutex::unlock() { ReleaseSRWLockExclusive(reinterpret_cast<SRWLOCK*>(&state_)); }

}  // namespace cxxtract::platform
