// Gets a call into Java from any thread and any stack, or says why not.
#ifndef CXXTRACT_JVM_THREADS_H
#define CXXTRACT_JVM_THREADS_H

#include <atomic>
#include <optional>

#include "cxxtract/platform/per_thread.h"
#include "cxxtract/stub.h"

#pragma GCC visibility push(hidden)
namespace cxxtract::jvm {

class Relay;

// Why a thread could not call Java. The binder has these too.
enum class Refusal : uint8_t { kNone, kOverflow, kOtherStack };

struct Thread {
  enum class Stage : uint8_t { kNew, kRunning, kEnding, kEnded };

  // From a frame within this range of its stack, it can call Java with no more ado.
  uintptr_t floor = 0;
  size_t room = 0;

  std::atomic<int> depth = 0;  // of its calls to Java
  uintptr_t stackTop = 0;
  size_t stackSize = 0;
  Stage stage = Stage::kNew;
  Refusal refusal = Refusal::kNone;  // one that Java has not yet thrown
  bool isAttachedHere = false;       // by this stub library
  std::atomic<bool> isStranded = false;
  Relay* relay = nullptr;

  [[nodiscard, gnu::always_inline]] bool isReady() const {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - floor < room;
  }

  void deepen(int change) {
    depth.store(depth.load(std::memory_order_relaxed) + change, std::memory_order_relaxed);
  }
};

extern CXXTRACT_PER_THREAD Thread eachThread;
[[gnu::always_inline]] inline Thread& thisThread() { return platform::ofThisThread(eachThread); }

extern constinit std::atomic<bool> hasEnded;

// A call of a function that the binder has made.
struct Call {
  slot (*function)(slot, slot, slot, slot);
  slot arguments[4];
  bool suitsAnyThread = false;  // even if a Java caller waits on this one
};

// Makes a call from a thread that need not be ready. Gives nothing if the call is refused or the
// JVM has ended.
std::optional<slot> makeCall(const Call& call);

// The top of this thread's stack if an address lies in it, and else 0.
uintptr_t stackTopAbove(const void* address);

// Blocks a thread whose callback can no longer run, so that exit goes on without it.
[[noreturn, gnu::cold]] void strand();

// Begins to watch for exit. The number counts the threads that have a refusal.
void connect(std::atomic<slot>* refusals);

// Takes this thread's.
Refusal takeRefusal();

}  // namespace cxxtract::jvm
#pragma GCC visibility pop

#endif
