// Gives each Java lambda a function pointer of its own, at no cost in the JVM's code cache.
// A block is code and then as much data. Each trampoline has a record at its own offset in the
// data: the function for its signature, and the target, which the binder writes.
#include "callback.h"
#include "platform.h"
#include "platform/per_thread.h"

namespace {

// The binder has these too.
constexpr size_t kHalfBlock = 65536;
constexpr size_t kTrampolineSize = 16;

struct Record {
  void* function;
  cxxtract_slot target;
};

CXXTRACT_PER_THREAD cxxtract_slot calledTarget = 0;

}  // namespace

CXXTRACT_SUPPORT __attribute__((used)) void* cxxtract_note_target(const char* trampoline) {
  const auto* record = reinterpret_cast<const Record*>(trampoline + kHalfBlock);
  cxxtract::platform::ofThisThread(calledTarget) = record->target;
  return record->function;
}

cxxtract_slot cxxtract_called_target() { return cxxtract::platform::ofThisThread(calledTarget); }

// Returns a new block, or 0. The place of its first trampoline holds the entry's address.
CXXTRACT_STUB cxxtract_trampolines(void* function) {
  namespace platform = cxxtract::platform;
  char* block = platform::allocatePages(2 * kHalfBlock);
  if (block == nullptr) {
    return 0;
  }
  *reinterpret_cast<void (**)()>(block) = cxxtract_trampoline_entry;
  for (size_t offset = kTrampolineSize; offset < kHalfBlock; offset += kTrampolineSize) {
    platform::writeTrampoline(block + offset, block);
    reinterpret_cast<Record*>(block + kHalfBlock + offset)->function = function;
  }
  return platform::makeExecutable(block, kHalfBlock) ? cxxtract::out(block) : 0;
}
