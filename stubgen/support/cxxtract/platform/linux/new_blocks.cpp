// Measures what operator new[] gave, where that is known to have come from malloc.
#include <malloc.h>

#include <cstdlib>
#include <exception>

#include "cxxtract/platform.h"
#include "cxxtract/standard/preconditions.h"

namespace cxxtract {
namespace {

template <class Function>
const void* libraryOf(Function* function) {
  return platform::libraryAt(reinterpret_cast<const void*>(function));
}

bool canMeasure() {
  using New = void*(size_t);
  const void* allocator = libraryOf(malloc_usable_size);
  const auto usesMalloc = [&](New* function) {
    return libraryOf(function) == libraryOf(std::terminate) || libraryOf(function) == allocator;
  };
  return libraryOf(std::malloc) == allocator && usesMalloc(::operator new) &&
         usesMalloc(::operator new[]);
}

}  // namespace

size_t size_of_new_block(const void* block) noexcept {
  static const bool isMeasurable = canMeasure();
  return isMeasurable ? malloc_usable_size(const_cast<void*>(block)) : PTRDIFF_MAX;
}

}  // namespace cxxtract
