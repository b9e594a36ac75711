// What the binder must do with the stub library's own allocator and loader.
#include <cstdlib>
#include <new>

#include "platform.h"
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
