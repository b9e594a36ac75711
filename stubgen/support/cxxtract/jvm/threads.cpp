#include "threads.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "cxxtract/platform.h"
#include "invocation.h"
#include "relay.h"

namespace cxxtract::jvm {

CXXTRACT_PER_THREAD Thread eachThread;
constinit std::atomic<bool> hasEnded = false;

namespace {

using Stage = Thread::Stage;

// The JVM ends if it overflows the stack on its way to the binder's handler.
constexpr size_t kStackReserve = size_t{160} * 1024;

// With less, a callback that has no Java caller is better off on a relay.
constexpr size_t kRoomToBegin = size_t{192} * 1024;

constinit std::atomic<slot>* refusals = nullptr;

// Those that have called Java and not ended. Static destructors must leave it alone.
struct Roll {
  std::mutex lock;
  std::map<const Thread*, int64_t> threads;
};

Roll& roll() {
  static Roll& only = *new Roll;
  return only;
}

// Attaching and detaching may block for good while the JVM ends, as a call does.
class InJava {
 public:
  InJava() { thisThread().deepen(1); }
  InJava(const InJava&) = delete;
  ~InJava() { thisThread().deepen(-1); }
};

platform::Stranded findStranded(int64_t number) {
  auto found = platform::Stranded::kNone;
  const std::scoped_lock lock(roll().lock);
  for (const auto& [thread, id] : roll().threads) {
    if (thread->depth > 0 && id == number) {
      return thread->isStranded ? platform::Stranded::kForGood : platform::Stranded::kInJava;
    }
    found = thread->depth > 0 ? platform::Stranded::kOthers : found;
  }
  return found;
}

void forget(void* thread);

// Java has seen the relay end by the time that this returns.
void dismissRelay(Thread& thread) {
  if (Relay* relay = std::exchange(thread.relay, nullptr)) {
    relay->run([] { forget(nullptr); });
    relay->dismiss();
  }
}

void forget(void* /*thread*/) {
  Thread& thread = thisThread();
  thread.stage = Stage::kEnded;
  thread.room = 0;
  dismissRelay(thread);
  if (std::exchange(thread.isAttachedHere, false)) {
    const InJava inJava;
    platform::isAttachedByStubs() = false;
    if (!hasEnded) {
      detach();
    }
  }
  takeRefusal();
  const std::scoped_lock lock(roll().lock);
  roll().threads.erase(&thread);
}

// It goes before any ThreadEndHook runs, where another stub library may detach the thread.
struct EndWarning {
  ~EndWarning() {
    thisThread().stage = std::max(thisThread().stage, Stage::kEnding);
    thisThread().room = 0;
  }
};

void measureStack(Thread& thread) {
  const auto [lowest, size] = platform::stackOfThisThread();
  thread.stackTop = reinterpret_cast<uintptr_t>(lowest) + size;
  thread.stackSize = size;
}

void enrol(Thread& thread) {
  static const platform::ThreadEndHook onThreadEnd(forget);
  static thread_local const EndWarning warning;
  measureStack(thread);
  thread.stage = Stage::kRunning;
  {
    const std::scoped_lock lock(roll().lock);
    roll().threads.emplace(&thread, platform::threadNumber());
  }
  onThreadEnd.arm(&thread);
}

// Left to the upcall, attaching would crash if the JVM had just ended, and might never be undone.
bool tryToAttach(Thread& thread) {
  const InJava inJava;
  thread.isAttachedHere = thread.stage != Stage::kEnded && attach();
  platform::isAttachedByStubs() = thread.isAttachedHere;
  return thread.isAttachedHere;
}

// Returns why Java cannot run where the thread is now.
Refusal prepare(Thread& thread, bool hasCaller) {
  if (thread.stackSize == 1) {
    measureStack(thread);
  }
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  // If the system cannot tell where the stack is, any address will do.
  const size_t size = thread.stackSize != 0 ? thread.stackSize : SIZE_MAX;
  const uintptr_t lowest = thread.stackTop - thread.stackSize;
  const size_t reserve = std::min(kStackReserve, size / 4 * 3);
  if (here - lowest >= size) {
    return Refusal::kOtherStack;
  }
  if (here - lowest < (hasCaller ? reserve : kRoomToBegin) ||
      (!isAttached() && !tryToAttach(thread))) {
    return Refusal::kOverflow;
  }
  if (thread.stage == Stage::kRunning) {
    thread.floor = lowest + reserve;
    thread.room = size - reserve;
  }
  return Refusal::kNone;
}

std::optional<slot> callHere(const Call& call) {
  const InJava inJava;
  const auto& [first, second, third, fourth] = call.arguments;
  return hasEnded ? std::nullopt : std::optional(call.function(first, second, third, fourth));
}

// For a thread that will hear no more of its end, and can have no relay.
std::optional<slot> visitJava(const Call& call) {
  const InJava inJava;
  const bool isVisitor = !isAttached();
  if (isVisitor && !attach()) {
    return std::nullopt;
  }
  const std::optional<slot> result = callHere(call);
  if (isVisitor) {
    detach();
  }
  return result;
}

std::optional<slot> callOnRelay(Thread& thread, const Call& call) {
  std::optional<slot> result;
  try {
    const InJava inJava;
    if (thread.relay == nullptr) {
      thread.relay = new Relay;
    }
    thread.relay->run([&] {
      if (thisThread().stage == Stage::kNew) {
        enrol(thisThread());
      }
      if (!hasEnded && (thisThread().isReady() || prepare(thisThread(), false) == Refusal::kNone)) {
        result = callHere(call);
      }
    });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is reported below.
  }
  if (thread.stage == Stage::kEnded) {
    dismissRelay(thread);
  }
  hasEnded = hasEnded || !exists();
  if (!result && !hasEnded) {
    std::fputs(
        "cxxtract: a callback did not run, as no thread with enough stack could join the JVM\n",
        stderr);
  }
  return result;
}

}  // namespace

std::optional<slot> makeCall(const Call& call) {
  Thread& thread = thisThread();
  if (thread.isReady()) {
    return callHere(call);
  }
  if (thread.stage == Stage::kNew) {
    enrol(thread);
  }
  if (hasEnded || !exists()) {
    hasEnded = true;
    return std::nullopt;
  }
  if (thread.stage == Stage::kEnded && !platform::mayAwaitThreads()) {
    return visitJava(call);
  }
  // On a relay, a Java caller's locks and thread-local values would be another thread's.
  const bool hasCaller = thread.depth > 0 || (isAttached() && !platform::isAttachedByStubs());
  const Refusal refusal = prepare(thread, hasCaller);
  if (refusal == Refusal::kNone) {
    return callHere(call);
  }
  if (!hasCaller || call.suitsAnyThread) {
    return callOnRelay(thread, call);
  }
  *refusals += std::exchange(thread.refusal, refusal) == Refusal::kNone ? 1 : 0;
  return std::nullopt;
}

uintptr_t stackTopAbove(const void* address) {
  Thread& thread = thisThread();
  if (thread.stage == Stage::kNew) {
    enrol(thread);
  }
  const uintptr_t distance = thread.stackTop - reinterpret_cast<uintptr_t>(address);
  return distance <= thread.stackSize ? thread.stackTop : 0;
}

void strand() {
  platform::abandonDestructor();
  thisThread().deepen(1);
  thisThread().isStranded = true;
  while (true) {
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

void connect(std::atomic<slot>* count) {
  static platform::ExitListener listener{.hasBegun = &hasEnded, .findStranded = findStranded};
  if (std::exchange(refusals, count) == nullptr) {
    platform::listenForExit(&listener);
  }
}

Refusal takeRefusal() {
  const Refusal refusal = std::exchange(thisThread().refusal, Refusal::kNone);
  *refusals -= refusal == Refusal::kNone ? 0 : 1;
  return refusal;
}

}  // namespace cxxtract::jvm
