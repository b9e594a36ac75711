#include "hooks.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace cxxtract::heap {
namespace {

// An allocator has a dozen forms of operator delete, and a library may bring its own.
constexpr size_t kMaxHooks = 64;

constexpr ptrdiff_t kMostToSpare = ptrdiff_t{256} << 20;

// Every form has at most three arguments, all in integer registers, so one signature serves.
using Function = void* (*)(void* block, size_t second, size_t third);

struct Hook {
  Deallocator::Kind kind;
  uintptr_t hiddenFunction;  // inverted, so that a search for pointers to it passes this by
  size_t (*sizeOfBlock)(void*);
  void* (*release)(void* block, size_t second, size_t third, const Hook& hook);

  [[nodiscard]] Function function() const { return __builtin_bit_cast(Function, ~hiddenFunction); }

  [[nodiscard]] bool reallocates() const {
    return kind == Deallocator::Kind::kRealloc || kind == Deallocator::Kind::kReallocArray;
  }

  // Of a block that nothing measures, only the first byte is sure to be its own.
  [[nodiscard]] size_t sizeOf(void* block, size_t second) const {
    if (sizeOfBlock != nullptr) {
      return sizeOfBlock(block);
    }
    return kind == Deallocator::Kind::kSizedFree && second != 0 ? second : 1;
  }
};

constinit Hook hooks[kMaxHooks] = {};
constinit size_t hookCount = 0;
constinit Table* firstTable = nullptr;
constinit bool isWithholding = false;
constinit ptrdiff_t bytesToSpare = 0;

void record(Event event, uintptr_t begin, uintptr_t end) {
  for (Table* table = firstTable; table != nullptr; table = read(table->next)) {
    table->record(event, begin, end);
  }
}

bool isJavasMemory(uintptr_t address) {
  for (const Table* table = firstTable; table != nullptr; table = read(table->next)) {
    if (table->isJavasMemory(address)) {
      return true;
    }
  }
  return false;
}

// Java's memory did not come from the allocator, so C++ gets a copy. Its size is not known, but all
// that is marked as Java's can be read.
void* reallocateJavas(void* block, size_t size, size_t third, const Hook& hook) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  void* copy = size == 0 ? nullptr : hook.function()(nullptr, size, third);
  if (copy != nullptr) {
    size_t readable = 0;
    while (readable < size && isJavasMemory(begin + readable)) {
      readable += kGranule - (begin + readable) % kGranule;
    }
    std::memcpy(copy, block, readable < size ? readable : size);
  }
  if (copy != nullptr || size == 0) {
    record(Event::kFreed, begin, begin + 1);
  }
  return copy;
}

// Once a block has moved, another thread may already have its address. So Java must not note
// that until the move is recorded.
void* reallocate(void* block, size_t size, size_t third, const Hook& hook) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  if (isJavasMemory(begin)) {
    return reallocateJavas(block, size, third, hook);
  }
  const size_t formerSize = hook.sizeOf(block, 0);
  record(Event::kMayMove, begin, begin + formerSize);
  void* result = hook.function()(block, size, third);
  size_t stayed = result == nullptr && size != 0 ? formerSize : 0;
  if (result == block) {
    // A granule has one mark, and the rest of the last one is still the block's.
    stayed = std::min((begin + size + kGranule - 1) / kGranule * kGranule - begin, formerSize);
  }
  record(Event::kStayed, begin, begin + stayed);
  record(Event::kMoved, begin + stayed, begin + formerSize);
  return result;
}

[[gnu::noinline]] void* releaseInGeneral(void* block, size_t second, size_t third,
                                         const Hook& hook) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  if (hook.kind == Deallocator::Kind::kUnmap) {
    record(Event::kFreed, begin, begin + second);
  } else if (block != nullptr) {
    if (hook.reallocates()) {
      if (hook.kind == Deallocator::Kind::kRealloc) {
        return reallocate(block, second, third, hook);  // the third may be an alignment
      }
      size_t size = 0;
      // It fails if the product is too large.
      return __builtin_mul_overflow(second, third, &size) ? hook.function()(block, second, third)
                                                          : reallocate(block, size, 1, hook);
    }
    if (isJavasMemory(begin)) {
      record(Event::kFreed, begin, begin + 1);
      return nullptr;
    }
    const size_t size = hook.sizeOf(block, second);
    record(Event::kFreed, begin, begin + size);
    // A library's own operator delete, which nothing measures, may count its calls.
    if (read(isWithholding) || (hook.sizeOfBlock != nullptr && read(bytesToSpare) > 0 &&
                                __atomic_fetch_sub(&bytesToSpare, size, __ATOMIC_RELAXED) > 0)) {
      return nullptr;
    }
  }
  return hook.function()(block, second, third);
}

[[gnu::noinline]] void* releaseNoted(void* block, size_t second, size_t third, const Hook& hook,
                                     Region& region, size_t size) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  firstTable->record(Event::kFreed, region, begin, begin + size);
  return hook.function()(block, second, third);
}

// Decides the common case: one table, and a block within one region.
template <bool kHasHeaders>
void* releaseMeasured(void* block, size_t second, size_t third, const Hook& hook) {
  const auto begin = reinterpret_cast<uintptr_t>(block);
  const Table& table = *firstTable;
  Region* region = table.regionOf(begin);
  const size_t granule = Region::granuleOf(begin);
  if (block == nullptr || read(table.next) != nullptr ||
      (region != nullptr && region->marks[granule] == kJavasMemory)) {
    return releaseInGeneral(block, second, third, hook);
  }
  const size_t size = kHasHeaders ? sizeInHeader(block) : hook.sizeOfBlock(block);
  const size_t last = (begin % kRegionSize + size - 1) / kGranule;
  if (last >= kGranules) {
    return releaseInGeneral(block, second, third, hook);
  }
  if (region != nullptr && (last - granule >= 8 || region->marksFrom(granule, last) != 0)) {
    return releaseNoted(block, second, third, hook, *region, size);
  }
  return hook.function()(block, second, third);
}

void leaveQuickPaths() {
  for (Hook& hook : hooks) {
    __atomic_store_n(&hook.release, &releaseInGeneral, __ATOMIC_RELEASE);
  }
}

template <size_t kIndex>
void* entry(void* block, size_t second, size_t third) {
  const Hook& hook = hooks[kIndex];
  return read(hook.release)(block, second, third, hook);
}

template <size_t... kIndexes>
void* entryAt(size_t index, std::index_sequence<kIndexes...> /*all*/) {
  static constexpr Function kEntries[] = {entry<kIndexes>...};
  return reinterpret_cast<void*>(kEntries[index]);
}

void* entryAt(size_t index) { return entryAt(index, std::make_index_sequence<kMaxHooks>()); }

}  // namespace

void* hookFor(const Deallocator& deallocator) {
  const uintptr_t hidden = ~reinterpret_cast<uintptr_t>(deallocator.function);
  size_t index = 0;
  while (index < hookCount && hooks[index].hiddenFunction != hidden) {
    ++index;
  }
  if (index == kMaxHooks) {
    return nullptr;
  }
  if (index == hookCount) {
    Hook& hook = hooks[hookCount++];
    hook = {deallocator.kind, hidden, deallocator.sizeOfBlock, releaseInGeneral};
    if (!hook.reallocates() && hook.sizeOfBlock != nullptr) {
      hook.release = deallocator.hasHeaders ? releaseMeasured<true> : releaseMeasured<false>;
    }
  } else if (deallocator.kind != hooks[index].kind) {
    // A linker may fold the sized form and the plain one into one function.
    hooks[index].kind = Deallocator::Kind::kFree;
  }
  return entryAt(index);
}

bool isHook(const void* function) {
  for (size_t index = 0; index < hookCount; ++index) {
    if (entryAt(index) == function) {
      return true;
    }
  }
  return false;
}

void withhold(bool isOn) {
  __atomic_store_n(&isWithholding, isOn, __ATOMIC_RELEASE);
  leaveQuickPaths();
}

void spareFreedMemory() {
  __atomic_store_n(&bytesToSpare, kMostToSpare, __ATOMIC_RELEASE);
  leaveQuickPaths();
}

void noteFreed(const void* start, size_t size) {
  const auto begin = reinterpret_cast<uintptr_t>(start);
  record(Event::kFreed, begin, begin + size);
}

void addTable(Table* table) {
  Table** link = &firstTable;
  while (*link != nullptr && *link != table) {
    link = &(*link)->next;
  }
  __atomic_store_n(link, table, __ATOMIC_RELEASE);
}

Table* tables() { return read(firstTable); }

}  // namespace cxxtract::heap
