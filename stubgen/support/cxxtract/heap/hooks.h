// What stands in for a library's imports of free, realloc, operator delete and munmap. A hook takes
// no lock and never calls Java, so it can run on any thread and at exit.
#ifndef CXXTRACT_HEAP_HOOKS_H
#define CXXTRACT_HEAP_HOOKS_H

#include "generations.h"

namespace cxxtract::heap {

// A function that gives memory back.
struct Deallocator {
  enum class Kind : uint8_t { kFree, kSizedFree, kRealloc, kReallocArray, kUnmap };

  Kind kind = Kind::kFree;
  void* function = nullptr;
  size_t (*sizeOfBlock)(void*) = nullptr;  // null unless its allocator can tell
  bool hasHeaders = false;                 // whether sizeInHeader agrees with that
};

// The size of a block of glibc's, which takes a third of a hook's time to ask for. That of one with
// a mapping of its own comes out larger than any region.
inline size_t sizeInHeader(const void* block) {
  constexpr size_t kFlags = 7;
  constexpr size_t kIsMapped = 2;
  const size_t header = static_cast<const size_t*>(block)[-1];
  return (header & kIsMapped) != 0 ? 2 * kRegionSize : (header & ~kFlags) - sizeof header;
}

// Callers of these four must exclude one another.

// Returns what to call in its place, or null if there are too many. One function has one hook.
void* hookFor(const Deallocator& deallocator);

bool isHook(const void* function);

// Has the hooks note what is freed but not pass it on, or stops that. It is for exit.
void withhold(bool isOn);

// Has them keep what is freed from the allocator until the process ends, up to a limit. A thread
// that is still in a call then reads what a destructor has left. It needs no exclusion.
void spareFreedMemory();

// For memory that goes back in a way that no hook fits. It needs no exclusion.
void noteFreed(const void* start, size_t size);

// Has the hooks keep a table up to date, for good.
void addTable(Table* table);

// The first of the list, or null.
Table* tables();

}  // namespace cxxtract::heap

#endif
