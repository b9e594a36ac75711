// The table that tells Java which of its addresses have been freed. The binder's Generations
// allocates and grows it, and never frees it, so the hook reads it with no lock.
#ifndef CXXTRACT_HEAP_GENERATIONS_H
#define CXXTRACT_HEAP_GENERATIONS_H

#include <cstddef>
#include <cstdint>

namespace cxxtract::heap {

constexpr int kGranuleBits = 4;
constexpr int kRegionBits = 16;
constexpr int kDirectoryBits = 16;
constexpr size_t kGranule = size_t{1} << kGranuleBits;
constexpr size_t kRegionSize = size_t{1} << kRegionBits;
constexpr size_t kGranules = kRegionSize / kGranule;
constexpr size_t kDirectorySize = size_t{1} << kDirectoryBits;

// One address's generation. It is odd while a wrapper may have noted it.
using Generation = uint64_t;
constexpr Generation kFreed = 1;
constexpr Generation kMoved = (Generation{1} << 32) + 2;

enum Mark : uint8_t { kUnmarked, kNoted, kJavasMemory };

template <class T>
[[gnu::always_inline]] inline T read(const T& shared) {
  return __atomic_load_n(&shared, __ATOMIC_ACQUIRE);
}

struct Region {
  // The generations of the addresses that have one offset in their granules. Most offsets have
  // none.
  Generation* planes[kGranule];
  uint64_t planeMask;
  // A scan reads eight at a time, and so past the last.
  Mark marks[kGranules + sizeof(uint64_t)];

  static size_t granuleOf(uintptr_t address) { return address % kRegionSize / kGranule; }

  // Returns a nonzero byte for each marked one of up to eight granules.
  [[nodiscard]] uint64_t marksFrom(size_t first, size_t last) const {
    uint64_t eight = 0;
    __builtin_memcpy(&eight, &marks[first], sizeof eight);
    return last - first < 7 ? eight & (~uint64_t{0} >> (8 * (7 - (last - first)))) : eight;
  }

  // Adds to the noted generations from one offset in the region up to another.
  void advance(size_t begin, size_t end, Generation step) {
    const size_t last = (end - 1) / kGranule;
    for (size_t first = begin / kGranule; first <= last; first += 8) {
      for (uint64_t found = marksFrom(first, last); found != 0; found &= found - 1) {
        advanceGranule(first + __builtin_ctzll(found) / 8, begin, end, step);
      }
    }
  }

 private:
  void advanceGranule(size_t granule, size_t begin, size_t end, Generation step) {
    const size_t start = granule * kGranule;
    for (uint64_t mask = read(planeMask); mask != 0; mask &= mask - 1) {
      const size_t offset = __builtin_ctzll(mask);
      if (start + offset >= begin && start + offset < end) {
        Generation& generation = planes[offset][granule];
        if (generation % 2 != 0) {
          generation += step;
        }
      }
    }
    // Some allocators put two blocks in one granule.
    if (step == kFreed && start >= begin && start + kGranule <= end && marks[granule] == kNoted) {
      marks[granule] = kUnmarked;
    }
  }
};

struct Table {
  uint64_t hasNewLibraries;  // which the binder is to have watched
  Table* next;               // of another copy of the runtime that began before there was a hook
  Region** directories[kDirectorySize];

  [[nodiscard]] Region* regionOf(uintptr_t address) const {
    Region** directory =
        read(directories[(address >> (kRegionBits + kDirectoryBits)) % kDirectorySize]);
    return directory == nullptr ? nullptr
                                : read(directory[(address >> kRegionBits) % kDirectorySize]);
  }

  [[nodiscard]] bool isJavasMemory(uintptr_t address) const {
    const Region* region = regionOf(address);
    return region != nullptr && region->marks[Region::granuleOf(address)] == kJavasMemory;
  }

  // It reads only the regions that Java has pointed into.
  void advance(uintptr_t begin, uintptr_t end, Generation step) const {
    for (uintptr_t start = begin - begin % kRegionSize; start < end; start += kRegionSize) {
      if (Region* region = regionOf(start); region != nullptr && begin < end) {
        region->advance(begin > start ? begin - start : 0,
                        end - start < kRegionSize ? end - start : kRegionSize, step);
      }
    }
  }
};

}  // namespace cxxtract::heap

#endif
