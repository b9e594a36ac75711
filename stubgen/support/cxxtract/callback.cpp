// The way into Java, and what follows a call that threw.
#include "callback.h"

#include <atomic>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "jvm/threads.h"
#include "subclass.h"
#include "unwinding.h"

namespace cxxtract {
namespace {

// These are the binder's too.
enum Outcome : uint8_t { kReturned, kHeld, kMayUnwind, kMustUnwind, kUndeployed };
constexpr slot kLetGo = -1;

using Function = decltype(jvm::Call::function);

// It takes the target, the method and the slots.
Function upcall = nullptr;

[[gnu::cold, gnu::noinline]] slot enterJavaWithCare(slot target, slot method, slot* slots) {
  if (slots != nullptr) {
    slots[0] = out(jvm::stackTopAbove(slots));
  }
  const std::optional<slot> outcome = jvm::makeCall({.function = upcall,
                                                     .arguments = {target, method, out(slots)},
                                                     .suitsAnyThread = method == kLetGo});
  // A made-up result could damage a library's files.
  if (!outcome && jvm::hasEnded && method != kLetGo) {
    jvm::strand();
  }
  return outcome.value_or(kHeld);
}

[[gnu::cold, gnu::noinline]] void reportUndeployed() {
  static std::atomic_flag isReported;
  if (!isReported.test_and_set()) {
    std::fputs(
        "cxxtract: C++ called Java code that has been unloaded, and got zero. Remove an "
        "application's callbacks before you undeploy it.\n",
        stderr);
  }
}

[[gnu::always_inline]] inline slot enterJava(slot target, slot method, slot* slots) {
  // Hiding where it came from keeps the compiler from asking the loader for it at each use.
  jvm::Thread* address = &jvm::thisThread();
  asm("" : "+r"(address));
  jvm::Thread& thread = *address;
  slot outcome = kReturned;
  if (thread.isReady() && !jvm::hasEnded) {
    if (slots != nullptr) {
      slots[0] = out(thread.stackTop);
    }
    thread.deepen(1);
    outcome = upcall(target, method, out(slots), 0);
    thread.deepen(-1);
  } else {
    outcome = enterJavaWithCare(target, method, slots);
  }
  if (outcome == kUndeployed && method != kLetGo) {
    reportUndeployed();
  }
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

slot call_binder(slot function, slot first, slot second, slot third, slot fourth) {
  return jvm::makeCall({reinterpret_cast<Function>(function), {first, second, third, fourth}})
      .value_or(-1);
}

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

CXXTRACT_EXPORT void cxxtract_connect(cxxtract::Function upcall,
                                      std::atomic<cxxtract_slot>* refusals) {
  cxxtract::upcall = upcall;
  cxxtract::jvm::connect(refusals);
}

// Why a callback of this thread was refused, or 0.
CXXTRACT_STUB cxxtract_take_overflow() { return cxxtract::out(cxxtract::jvm::takeRefusal()); }
