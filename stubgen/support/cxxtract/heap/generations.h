// The table that tells Java which of its addresses have been freed. The binder's Generations
// allocates and grows it. A region stays at its address for good, and its planes are freed only
// when it has no marks, so the hooks read it with no lock.
#ifndef CXXTRACT_HEAP_GENERATIONS_H
#define CXXTRACT_HEAP_GENERATIONS_H

#include <cstddef>
#include <cstdint>

namespace cxxtract::heap {

constexpr int kPageBits = 12;
constexpr int kRegionBits = 16;
constexpr int kDirectoryBits = 16;
constexpr int kClockBits = 12;
constexpr size_t kGranule = 16;
constexpr size_t kRegionSize = size_t{1} << kRegionBits;
constexpr size_t kGranules = kRegionSize / kGranule;
constexpr size_t kDirectorySize = size_t{1} << kDirectoryBits;
constexpr size_t kAddressSpace = kRegionSize * kDirectorySize * kDirectorySize;

// Only the two low bits make a granule marked.
enum Mark : uint8_t {
  kRetired,      // the system has taken back the memory of the region, as nothing in it was marked
  kNoted,        // Java may point into this granule
  kJavasMemory,  // it is not the allocator's to take back
  kMoving,       // noted, and in a realloc, whose end Java awaits before it notes it again
  kUnmarked,
};

enum class Event : uint8_t { kFreed, kMayMove, kMoved, kStayed };

template <class T>
[[gnu::always_inline]] inline T read(const T& shared) {
  return __atomic_load_n(&shared, __ATOMIC_ACQUIRE);
}

// Counts the endings in the pages that share it. Java compares it at each use.
struct Clock {
  uint64_t generation;
  uint64_t lastMove;
};

struct Region {
  // For the words at offsets 0 and 8 of the granules, the generation in which each was last freed.
  // No two blocks share a word. Java adds a plane when it first points at that offset.
  uint64_t* planes[kGranule];
  uint64_t planeMask;
  // A scan reads eight at a time, and so past the last.
  Mark marks[kGranules + sizeof(uint64_t)];

  static size_t granuleOf(uintptr_t address) { return address % kRegionSize / kGranule; }

  // Returns a bit in the byte of each marked one of up to eight granules.
  [[nodiscard]] uint64_t marksFrom(size_t first, size_t last) const {
    uint64_t eight = 0;
    __builtin_memcpy(&eight, &marks[first], sizeof eight);
    eight = (eight | eight >> 1) & 0x0101010101010101;
    return last - first < 7 ? eight & (~uint64_t{0} >> (8 * (7 - (last - first)))) : eight;
  }
};

struct Table {
  uint64_t hasNewLibraries;  // which the binder is to have watched
  Table* next;               // of another copy of the runtime that began before there was a hook
  Clock clocks[size_t{1} << kClockBits];
  Region** directories[kDirectorySize];

  static size_t directoryOf(uintptr_t address) {
    return (address >> (kRegionBits + kDirectoryBits)) % kDirectorySize;
  }

  [[nodiscard]] Region* regionOf(uintptr_t address) const {
    Region** directory = read(directories[directoryOf(address)]);
    return directory == nullptr ? nullptr
                                : read(directory[(address >> kRegionBits) % kDirectorySize]);
  }

  [[nodiscard]] bool isJavasMemory(uintptr_t address) const {
    const Region* region = regionOf(address);
    return region != nullptr && region->marks[Region::granuleOf(address)] == kJavasMemory;
  }

  // It reads only the regions that Java has pointed into.
  void record(Event event, uintptr_t begin, uintptr_t end) {
    end = end < kAddressSpace ? end : kAddressSpace;
    for (uintptr_t from = begin; from < end;) {
      const bool isEmpty = read(directories[directoryOf(from)]) == nullptr;
      const uintptr_t next = (from | (kRegionSize * (isEmpty ? kDirectorySize : 1) - 1)) + 1;
      if (Region* region = regionOf(from)) {
        record(event, *region, from, end < next ? end : next);
      }
      from = next;
    }
  }

  [[gnu::always_inline]] void record(Event event, Region& region, uintptr_t begin, uintptr_t end) {
    const size_t last = Region::granuleOf(end - 1);
    for (size_t first = Region::granuleOf(begin); first <= last; first += 8) {
      for (uint64_t found = region.marksFrom(first, last); found != 0; found &= found - 1) {
        const size_t granule = first + __builtin_ctzll(found) / 8;
        const uintptr_t start = begin - begin % kRegionSize + granule * kGranule;
        recordInGranule(event, region, start < begin ? begin : start,
                        start + kGranule < end ? start + kGranule : end);
      }
    }
  }

 private:
  [[gnu::always_inline]] void recordInGranule(Event event, Region& region, uintptr_t begin,
                                              uintptr_t end) {
    Mark& mark = region.marks[Region::granuleOf(begin)];
    const Mark former = read(mark);
    Mark next = former;
    if (event == Event::kFreed) {
      stamp(region, begin, end, false);
      // Some allocators put two blocks in one granule.
      next = former == kNoted && end - begin == kGranule ? kUnmarked : former;
    } else if (event == Event::kMayMove) {
      next = former == kNoted ? kMoving : former;
    } else if (former == kMoving) {
      if (event == Event::kMoved) {
        stamp(region, begin, end, true);
      }
      next = kNoted;
    }
    if (next != former) {
      __atomic_store_n(&mark, next, __ATOMIC_RELEASE);
    }
  }

  // The clock ticks last, so that whoever sees it finds the stamps.
  [[gnu::always_inline]] void stamp(Region& region, uintptr_t begin, uintptr_t end, bool isMove) {
    Clock& clock = clockOf(begin);
    const uint64_t generation = read(clock.generation) + 1;
    const uint64_t offsets = ((uint64_t{1} << (end - begin)) - 1) << begin % kGranule;
    for (uint64_t mask = read(region.planeMask) & offsets; mask != 0; mask &= mask - 1) {
      region.planes[__builtin_ctzll(mask)][Region::granuleOf(begin)] = generation;
    }
    if (isMove) {
      clock.lastMove = generation;
    }
    __atomic_fetch_add(&clock.generation, 1, __ATOMIC_RELEASE);
  }

  // The first is for handles that have noted nothing, and never ticks.
  Clock& clockOf(uintptr_t address) {
    const size_t index = (address >> kPageBits) * 0x9E3779B97F4A7C15 >> (64 - kClockBits);
    return clocks[index == 0 ? 1 : index];
  }
};

}  // namespace cxxtract::heap

#endif
