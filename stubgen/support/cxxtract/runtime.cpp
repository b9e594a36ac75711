// What the binder must do with the stub library's own allocator and loader.
#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>

#include "platform.h"
#include "platform/static_mutex.h"
#include "stub.h"

CXXTRACT_EXPORT void cxxtract_free(void* memory) { std::free(memory); }

// Memory that C++ can delete, or null.
CXXTRACT_EXPORT void* cxxtract_new(size_t size, size_t alignment) {
  if (alignment > alignof(max_align_t)) {
    return ::operator new(size, std::align_val_t{alignment}, std::nothrow);
  }
  return ::operator new(size, std::nothrow);
}

// Whether an address is in a loaded library, as every vtable is.
CXXTRACT_STUB cxxtract_is_loaded(const void* address) {
  return cxxtract::platform::libraryAt(address) != nullptr ? 1 : 0;
}

// Returns a function that clears errno and goes on to the given one, or null. Java cannot clear it,
// since the JVM may set it again on the way to the call.
CXXTRACT_EXPORT void* cxxtract_clearing_errno(void* function, size_t arguments) {
  namespace platform = cxxtract::platform;
  // A block is code and then as much data, where each piece of code has its target.
  constexpr size_t kHalfBlock = 65536;
  constexpr size_t kCodeSize = 32;
  static constinit platform::StaticMutex taking;
  static constinit char* block = nullptr;
  static constinit size_t used = kHalfBlock;
  const std::scoped_lock lock(taking);
  if (used == kHalfBlock) {
    block = platform::allocatePages(2 * kHalfBlock);
    for (size_t at = 0; block != nullptr && at < kHalfBlock; at += kCodeSize) {
      platform::writeErrnoClearer(block + at, block + kHalfBlock + at);
    }
    if (block == nullptr || !platform::makeExecutable(block, kHalfBlock)) {
      return nullptr;
    }
    used = 0;
  }
  char* code = block + used;
  used += kCodeSize;
  *reinterpret_cast<void**>(code + kHalfBlock) = function;
  *reinterpret_cast<size_t*>(code + kHalfBlock + sizeof function) = arguments;
  return code;
}

// Makes every virtual method of such an object do nothing, through whichever base it is called.
CXXTRACT_EXPORT void cxxtract_disarm(void** object, size_t size) {
  constexpr size_t kOffsets = 32;
  constexpr size_t kMethods = 2048;
  static cxxtract_slot (*table[kOffsets + kMethods])();
  std::fill_n(table + kOffsets, kMethods, [] { return cxxtract_slot{0}; });
  std::fill_n(object, size / sizeof(void*), static_cast<void*>(table + kOffsets));
}
