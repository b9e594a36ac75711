// The way into Java: what must hold before a call, and what follows one that threw.
#include "callback.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "platform.h"
#include "subclass.h"
#include "unwinding.h"

namespace cxxtract {
namespace {

// These are the binder's too.
enum Outcome : uint8_t { kReturned, kHeld, kMayUnwind, kMustUnwind };
constexpr slot kLetGo = -1;

// The JVM ends if it overflows the stack on its way to the binder's handler.
constexpr size_t kStackReserve = size_t{160} * 1024;

slot (*upcall)(slot target, slot method, slot* slots) = nullptr;
std::atomic<slot>* overflows = nullptr;  // how many threads have one that Java has not yet thrown

std::atomic<bool> hasJavaEnded = false;
int exitStatus = 0;

struct Thread {
  std::atomic<int> depth = 0;  // of its calls to Java
  bool isJavas = false;
  bool hasOverflowed = false;
  const char* stackLimit = nullptr;  // null until its first call
  const char* stackTop = nullptr;
  void* attachedTo = nullptr;  // the JVM, if this library attached the thread
  Thread* next = nullptr;
};

constinit thread_local Thread thisThread;
std::mutex threadsLock;
Thread* threads = nullptr;

void deepen(Thread& thread, int change) {
  thread.depth.store(thread.depth.load(std::memory_order_relaxed) + change,
                     std::memory_order_relaxed);
}

// These follow JNI's invocation interface, whose header the stubs do without.
void* findJvm() {
  static const auto list =
      reinterpret_cast<int (*)(void**, int, int*)>(platform::findSymbol("JNI_GetCreatedJavaVMs"));
  void* jvm = nullptr;
  int count = 0;
  if (list != nullptr && (list(&jvm, 1, &count) != 0 || count == 0)) {
    hasJavaEnded = true;
  }
  return count == 0 ? nullptr : jvm;
}

bool isAttachedTo(void* jvm) {
  constexpr int kGetEnv = 6;
  constexpr int kVersion = 0x10008;
  using Function = int (*)(void*, void**, int);
  void* environment = nullptr;
  return jvm != nullptr &&
         (*static_cast<Function**>(jvm))[kGetEnv](jvm, &environment, kVersion) == 0;
}

// Left to the upcall, attaching would crash if the JVM had just ended. It may also block for good
// while the JVM ends, so it counts as a call to Java, as detaching does.
void attach(Thread& thread, void* jvm) {
  constexpr int kAttachAsDaemon = 7;
  using Function = int (*)(void*, void**, void*);
  void* environment = nullptr;
  deepen(thread, 1);
  if (!hasJavaEnded &&
      (*static_cast<Function**>(jvm))[kAttachAsDaemon](jvm, &environment, nullptr) == 0) {
    thread.attachedTo = jvm;
  } else {
    findJvm();  // to note its end
  }
  deepen(thread, -1);
}

void detach(Thread& thread) {
  constexpr int kDetach = 5;
  using Function = int (*)(void*);
  void* jvm = std::exchange(thread.attachedTo, nullptr);
  deepen(thread, 1);
  if (jvm != nullptr && !hasJavaEnded) {
    (*static_cast<Function**>(jvm))[kDetach](jvm);
  }
  deepen(thread, -1);
}

void forget(void* ended) {
  detach(thisThread);
  const std::scoped_lock lock(threadsLock);
  Thread** link = &threads;
  while (*link != ended) {
    link = &(*link)->next;
  }
  *link = (*link)->next;
  thisThread.stackLimit = nullptr;
}

[[gnu::cold, gnu::noinline]] void enrol(Thread& thread) {
  static const platform::ThreadEndHook onThreadEnd(forget);
  void* jvm = findJvm();
  thread.isJavas = isAttachedTo(jvm);
  const auto [lowest, size] = platform::stackOfThisThread();
  thread.stackLimit = lowest + std::min(kStackReserve, size / 4 * 3) + 1;
  thread.stackTop = lowest + size;
  onThreadEnd.arm(&thread);
  {
    const std::scoped_lock lock(threadsLock);
    thread.next = std::exchange(threads, &thread);
  }
  if (jvm != nullptr && !thread.isJavas) {
    attach(thread, jvm);
  }
}

// A library may switch to a stack of its own, which lies anywhere.
bool isOverflowing(const Thread& thread) {
  const auto below = reinterpret_cast<uintptr_t>(thread.stackLimit) -
                     reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  return below < kStackReserve && (thread.isJavas || thread.depth > 0);
}

// A made-up result could damage a library's files, and a thread that waited for Java would hang the
// static destructor that joins it. So the process ends here, as it was about to.
[[noreturn]] void finishExit() {
  std::fflush(nullptr);
  std::_Exit(exitStatus);
}

std::atomic<bool> isExiting = false;

void noteExit(int status) {
  exitStatus = status;
  isExiting = true;
  hasJavaEnded = true;
  constexpr std::chrono::microseconds kTimeForStoresToShow(200);
  std::this_thread::sleep_for(kTimeForStoresToShow);
  const std::scoped_lock lock(threadsLock);
  for (const Thread* thread = threads; thread != nullptr; thread = thread->next) {
    if (thread->depth > 0) {
      finishExit();
    }
  }
}

[[noreturn, gnu::cold]] void awaitExit() {
  while (!isExiting) {
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
  finishExit();
}

/// If it has no room, the call into C++ ends in a StackOverflowError.
[[gnu::always_inline]] inline bool hasRoomForJava(Thread& thread) {
  if (thread.stackLimit == nullptr) {
    enrol(thread);
  }
  if (isOverflowing(thread)) {
    *overflows += std::exchange(thread.hasOverflowed, true) ? 0 : 1;
    return false;
  }
  return true;
}

[[gnu::always_inline]] inline slot enterJava(slot target, slot method, slot* slots) {
  // Hiding where it came from keeps the compiler from asking the loader for it at each use.
  Thread* address = &thisThread;
  asm("" : "+r"(address));
  Thread& thread = *address;
  if (!hasRoomForJava(thread)) {
    return kHeld;
  }
  if (slots != nullptr) {
    slots[0] = out(thread.stackTop);
  }
  deepen(thread, 1);
  slot outcome = kReturned;
  if (!hasJavaEnded) {
    outcome = upcall(target, method, slots);
  } else if (method != kLetGo) {
    awaitExit();
  }
  deepen(thread, -1);
  return outcome;
}

struct JavaException : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "a Java callback threw"; }
};

}  // namespace

bool call_java(slot target, slot method, slot* slots) {
  const slot outcome = enterJava(target, method, slots);
  if (outcome == kMustUnwind || (outcome == kMayUnwind && reachesStub())) {
    unwind();
  }
  return outcome == kReturned;
}

bool can_enter_java() { return hasRoomForJava(thisThread); }

void unwind() { throw JavaException(); }

void let_go(slot target) noexcept {
  if (target != 0) {
    enterJava(target, kLetGo, nullptr);
  }
}

void unimplemented(const char* name) {
  throw std::logic_error(std::string(name) + " was called, and neither C++ nor Java implements it");
}

Lambda::Lambda(slot target) : shared_(new Shared{target, 1}) {}

Lambda::Lambda(const Lambda& other) noexcept : shared_(other.shared_) {
  ++std::atomic_ref(shared_->copies);
}

Lambda::~Lambda() {
  if (--std::atomic_ref(shared_->copies) == 0) {
    let_go(shared_->target);
    delete shared_;
  }
}

}  // namespace cxxtract

int cxxtract_call_java(cxxtract_slot target, cxxtract_slot method, cxxtract_slot* slots) {
  const cxxtract_slot outcome = cxxtract::enterJava(target, method, slots);
  if (outcome == cxxtract::kMustUnwind) {
    cxxtract::unwind();
  }
  return outcome == cxxtract::kReturned ? 1 : 0;
}

CXXTRACT_EXPORT void cxxtract_connect(decltype(cxxtract::upcall) upcall,
                                      std::atomic<cxxtract_slot>* overflows) {
  cxxtract::upcall = upcall;
  cxxtract::overflows = overflows;
  cxxtract::platform::onExit(cxxtract::noteExit);
}

// Handlers run newest first, so the binder repeats this when the JVM begins to shut down.
CXXTRACT_EXPORT void cxxtract_expect_exit() { cxxtract::platform::onExit(cxxtract::noteExit); }

// Whether a callback of this thread was refused for want of stack.
CXXTRACT_STUB cxxtract_take_overflow() {
  const bool hasOverflowed = std::exchange(cxxtract::thisThread.hasOverflowed, false);
  *cxxtract::overflows -= hasOverflowed ? 1 : 0;
  return hasOverflowed ? 1 : 0;
}
