// Walks the stack with the system's tables. libgcc's unwinder can only throw here.
#include <cstdlib>

#include "cxxtract/platform.h"
#include "win32.h"

extern "C" void cxxtract_errno_entry();

namespace cxxtract::platform {
namespace {

// Reads the table that GCC and Clang give a function with handlers.
class Table {
 public:
  static constexpr uint8_t kOmitted = 0xFF;
  static constexpr uint8_t kVariableLength = 1;

  explicit Table(const void* start) : next(static_cast<const uint8_t*>(start)) {}

  uint8_t byte() { return *next++; }

  int64_t number(bool isSigned = false) {
    uint64_t value = 0;
    int bits = 0;
    do {
      value |= uint64_t{*next & 0x7FU} << bits;
      bits += 7;
    } while ((*next++ & 0x80) != 0);
    const bool isNegative = isSigned && (next[-1] & 0x40) != 0;
    return static_cast<int64_t>(isNegative ? value | ~uint64_t{0} << bits : value);
  }

  const uint8_t* next;
};

// The types lie backwards from their end, and that of `catch (...)` is null.
bool catchesEverything(Table actions, const uint8_t* types, uint8_t encoding) {
  const int64_t size = encoding % 8 == 3 ? 4 : 8;
  while (true) {
    const int64_t type = actions.number(true);
    uint64_t entry = 0;
    if (type > 0) {
      __builtin_memcpy(&entry, types - type * size, size);
    }
    if (type != 0 && entry == 0) {
      return true;  // or it is an exception specification
    }
    const uint8_t* link = actions.next;
    const int64_t distance = actions.number(true);
    if (distance == 0) {
      return false;
    }
    actions.next = link + distance;
  }
}

}  // namespace

[[gnu::noinline]] void walkFrames(bool (*visit)(const Frame&, void*), void* state) {
  CONTEXT caller;
  RtlCaptureContext(&caller);
  while (caller.Rip != 0) {
    CONTEXT own = caller;
    Frame frame{.code = reinterpret_cast<const char*>(own.Rip - 1), .registers = &own};
    DWORD64 base = 0;
    // The JVM has a table for its generated code, but not one that is true.
    RUNTIME_FUNCTION* entry = libraryAt(frame.code) == nullptr
                                  ? nullptr
                                  : RtlLookupFunctionEntry(own.Rip - 1, &base, nullptr);
    if (entry == nullptr) {
      visit(frame, state);
      return;
    }
    void* handlers = nullptr;
    DWORD64 establisher = 0;
    const bool hasHandler = RtlVirtualUnwind(UNW_FLAG_EHANDLER, base, own.Rip, entry, &caller,
                                             &handlers, &establisher, nullptr) != nullptr;
    frame.function = reinterpret_cast<const void*>(base + entry->BeginAddress);
    frame.handlers = hasHandler ? handlers : nullptr;
    if (frame.function != reinterpret_cast<const void*>(&cxxtract_errno_entry) &&
        !visit(frame, state)) {
      return;
    }
  }
}

bool stopsEverything(const Frame& frame) {
  if (frame.handlers == nullptr) {
    return false;
  }
  Table table(frame.handlers);
  if (table.byte() != Table::kOmitted) {
    return true;
  }
  const uint8_t typeEncoding = table.byte();
  const int64_t toTypes = typeEncoding == Table::kOmitted ? 0 : table.number();
  const uint8_t* types = table.next + toTypes;
  if (table.byte() != Table::kVariableLength) {
    return true;
  }
  const int64_t size = table.number();
  const uint8_t* actions = table.next + size;
  const int64_t place = frame.code - static_cast<const char*>(frame.function);
  while (table.next < actions) {
    const int64_t start = table.number();
    const int64_t length = table.number();
    const bool hasLandingPad = table.number() != 0;
    const int64_t action = table.number();
    if (place >= start && place < start + length) {
      return hasLandingPad && action != 0 &&
             catchesEverything(Table(actions + action - 1), types, typeEncoding);
    }
  }
  return true;  // a call that is not listed must not throw
}

// Its other registers are found again when they are needed.
std::optional<Caller> callerAt(const Frame& frame) {
  const CONTEXT& registers = *static_cast<const CONTEXT*>(frame.registers);
  return Caller{.code = registers.Rip, .stack = registers.Rsp};
}

void returnTo(const Caller& caller, int64_t result) {
  struct Goal {
    uintptr_t stack;
    int64_t result;
  } goal{caller.stack, result};
  walkFrames(
      [](const Frame& frame, void* state) {
        CONTEXT& registers = *static_cast<CONTEXT*>(frame.registers);
        if (const Goal& goal = *static_cast<Goal*>(state); registers.Rsp == goal.stack) {
          registers.Rax = goal.result;
          RtlRestoreContext(&registers, nullptr);
        }
        return true;
      },
      &goal);
  std::abort();
}

}  // namespace cxxtract::platform
