#include "deallocators.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "cxxtract/platform/per_thread.h"

namespace cxxtract::heap {
namespace {

using platform::exportOf;
using Kind = Deallocator::Kind;
using Measure = size_t(void*);
using Function = void*(void* block, size_t second, size_t third);

// A heap tells the size that was asked for, which may be 0. No other block has data in the granule
// where it ends.
size_t wholeGranules(size_t size) {
  return size == SIZE_MAX || size == 0 ? kGranule : (size + kGranule - 1) / kGranule * kGranule;
}

// The _msize of each C runtime.
constexpr size_t kMostRuntimes = 6;
constinit Measure* measures[kMostRuntimes] = {};

template <size_t kIndex>
size_t measurePlain(void* block) {
  return wholeGranules(measures[kIndex](block));
}

// The word before an aligned block has the address that malloc gave.
template <size_t kIndex>
size_t measureAligned(void* block) {
  const auto address = reinterpret_cast<uintptr_t>(block);
  char* whole = reinterpret_cast<char**>(address - address % sizeof(void*))[-1];
  return measurePlain<kIndex>(whole) - (static_cast<char*>(block) - whole);
}

template <size_t... kIndexes>
Measure* measureOf(HMODULE runtime, bool isAligned, std::index_sequence<kIndexes...> /*all*/) {
  static constexpr Measure* kPlain[] = {measurePlain<kIndexes>...};
  static constexpr Measure* kAligned[] = {measureAligned<kIndexes>...};
  Measure* own = exportOf<Measure>(runtime, "_msize");
  for (size_t index = 0; own != nullptr && index < kMostRuntimes; ++index) {
    Measure* known = nullptr;
    if (std::atomic_ref(measures[index]).compare_exchange_strong(known, own) || known == own) {
      return (isAligned ? kAligned : kPlain)[index];
    }
  }
  return nullptr;
}

std::optional<Kind> kindOfDelete(std::string_view rest) {
  if (rest == "y" || rest == "ySt11align_val_t") {
    return Kind::kSizedFree;
  }
  // Any other is a placement form, which frees nothing.
  return rest.empty() || rest == "St11align_val_t" || rest == "RKSt9nothrow_t" ||
                 rest == "St11align_val_tRKSt9nothrow_t"
             ? std::optional(Kind::kFree)
             : std::nullopt;
}

std::optional<Kind> kindOf(std::string_view name) {
  static constexpr std::pair<std::string_view, Kind> kKinds[] = {
      {"free", Kind::kFree},
      {"_free_base", Kind::kFree},
      {"_free_dbg", Kind::kFree},
      {"_aligned_free", Kind::kFree},
      {"??3@YAXPEAX@Z", Kind::kFree},   // Visual C++'s operator delete
      {"??_V@YAXPEAX@Z", Kind::kFree},  // and delete[]
      {"LocalFree", Kind::kFree},
      {"GlobalFree", Kind::kFree},
      {"CoTaskMemFree", Kind::kFree},
      {"realloc", Kind::kRealloc},
      {"_realloc_base", Kind::kRealloc},
      {"_aligned_realloc", Kind::kRealloc},
      {"_recalloc", Kind::kReallocArray}};
  const auto* found = std::ranges::find(kKinds, name, [](auto& each) { return each.first; });
  return found != std::end(kKinds) ? std::optional(found->second) : std::nullopt;
}

// A movable block is known by a handle, which is never aligned as an address is.
size_t measureLocal(void* block) {
  return reinterpret_cast<uintptr_t>(block) % kGranule != 0 ? 1 : wholeGranules(LocalSize(block));
}

// The stub library's own imports of these have hooks too.
struct System {
  template <class Real>
  static Real* find(const char* name, Real* /*like*/) {
    return exportOf<Real>(GetModuleHandleW(L"kernel32.dll"), name);
  }

  decltype(HeapFree)* heapFree = find("HeapFree", HeapFree);
  decltype(HeapReAlloc)* heapRealloc = find("HeapReAlloc", HeapReAlloc);
  decltype(HeapDestroy)* heapDestroy = find("HeapDestroy", HeapDestroy);
  decltype(VirtualFree)* virtualFree = find("VirtualFree", VirtualFree);
  decltype(UnmapViewOfFile)* unmapView = find("UnmapViewOfFile", UnmapViewOfFile);
  Function* releaseHook = nullptr;
  Function* resizeHook = nullptr;
};

constinit System* real = nullptr;

// The hooks know a block only by its address.
CXXTRACT_PER_THREAD HANDLE presentHeap = nullptr;

size_t measureInHeap(void* block) {
  return wholeGranules(HeapSize(platform::ofThisThread(presentHeap), 0, block));
}

// Gives null if it worked, as a hook does that passes nothing on.
void* releaseInHeap(void* block, size_t flags, size_t /*unused*/) {
  return real->heapFree(platform::ofThisThread(presentHeap), flags, block) != 0 ? nullptr : block;
}

void* resizeInHeap(void* block, size_t size, size_t flags) {
  HANDLE heap = platform::ofThisThread(presentHeap);
  return block == nullptr ? HeapAlloc(heap, flags & ~HEAP_REALLOC_IN_PLACE_ONLY, size)
                          : real->heapRealloc(heap, flags, block, size);
}

BOOL hookedHeapFree(HANDLE heap, DWORD flags, void* block) {
  platform::ofThisThread(presentHeap) = heap;
  return real->releaseHook(block, flags, 0) == nullptr;
}

void* hookedHeapRealloc(HANDLE heap, DWORD flags, void* block, SIZE_T size) {
  platform::ofThisThread(presentHeap) = heap;
  return block == nullptr ? nullptr : real->resizeHook(block, size, flags);
}

BOOL hookedHeapDestroy(HANDLE heap) {
  for (PROCESS_HEAP_ENTRY entry{}; HeapWalk(heap, &entry) != 0;) {
    if ((entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0) {
      noteFreed(entry.lpData, wholeGranules(entry.cbData));
    }
  }
  return real->heapDestroy(heap);
}

void noteAllocationFreed(const void* address) {
  MEMORY_BASIC_INFORMATION part{};
  VirtualQuery(address, &part, sizeof part);
  const void* whole = part.AllocationBase;
  for (const char* next = static_cast<const char*>(whole);
       whole != nullptr && VirtualQuery(next, &part, sizeof part) != 0 &&
       part.AllocationBase == whole;
       next += part.RegionSize) {
    noteFreed(next, part.RegionSize);
  }
}

BOOL hookedVirtualFree(void* address, SIZE_T size, DWORD how) {
  constexpr uintptr_t kPage = 4096;
  const auto begin = reinterpret_cast<uintptr_t>(address);
  if (size == 0) {
    noteAllocationFreed(address);
  } else if ((how & MEM_DECOMMIT) != 0) {
    noteFreed(reinterpret_cast<void*>(begin / kPage * kPage),
              (begin % kPage + size + kPage - 1) / kPage * kPage);
  }
  return real->virtualFree(address, size, how);
}

BOOL hookedUnmapView(const void* address) {
  noteAllocationFreed(address);
  return real->unmapView(address);
}

}  // namespace

std::optional<Deallocator> deallocatorOf(const platform::PeImage::Import& import) {
  const std::string_view name = import.name;
  const bool isDelete = name.starts_with("_ZdlPv") || name.starts_with("_ZdaPv");
  const std::optional<Kind> kind = isDelete ? kindOfDelete(name.substr(6)) : kindOf(name);
  // The standard operator delete calls free, and is watched there.
  if (!kind || (isDelete && exportOf(import.provider, "_ZSt9terminatev") != nullptr)) {
    return std::nullopt;
  }
  Deallocator found{*kind, exportOf(import.provider, name.data())};
  if (name == "LocalFree" || name == "GlobalFree") {
    found.sizeOfBlock = measureLocal;
  } else if (!isDelete) {
    found.sizeOfBlock = measureOf(import.provider, name.starts_with("_aligned"),
                                  std::make_index_sequence<kMostRuntimes>());
  }
  return found.function != nullptr ? std::optional(found) : std::nullopt;
}

void prepareSystemHooks() {
  if (real == nullptr) {
    real = new System;
    real->releaseHook = reinterpret_cast<Function*>(
        hookFor({Kind::kFree, reinterpret_cast<void*>(releaseInHeap), measureInHeap}));
    real->resizeHook = reinterpret_cast<Function*>(
        hookFor({Kind::kRealloc, reinterpret_cast<void*>(resizeInHeap), measureInHeap}));
  }
}

void* systemHookFor(std::string_view name) {
  const std::pair<std::string_view, void*> hooks[] = {
      {"HeapFree", reinterpret_cast<void*>(hookedHeapFree)},
      {"HeapReAlloc", reinterpret_cast<void*>(hookedHeapRealloc)},
      {"HeapDestroy", reinterpret_cast<void*>(hookedHeapDestroy)},
      {"VirtualFree", reinterpret_cast<void*>(hookedVirtualFree)},
      {"UnmapViewOfFile", reinterpret_cast<void*>(hookedUnmapView)}};
  const auto* found = std::ranges::find(hooks, name, [](auto& each) { return each.first; });
  return found != std::end(hooks) ? found->second : nullptr;
}

}  // namespace cxxtract::heap
