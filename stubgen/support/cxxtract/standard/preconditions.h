// Checks of what the standard library requires of a call, and leaves undefined otherwise.
#ifndef CXXTRACT_STANDARD_PRECONDITIONS_H
#define CXXTRACT_STANDARD_PRECONDITIONS_H

#include <memory>
#include <stdexcept>
#include <type_traits>

#include "cxxtract/call.h"

namespace cxxtract {

CXXTRACT_GLUE void require(bool condition, const char* failure) {
  if (!condition) throw std::logic_error(failure);
}

template <class Mutex>
bool is_locked(Mutex& mutex) {
  if (!mutex.try_lock()) return true;
  mutex.unlock();
  return false;
}

// The bytes in a block from the global operator new[]; PTRDIFF_MAX if its allocator cannot tell.
__attribute__((visibility("hidden"))) size_t size_of_new_block(const void* block) noexcept;

template <class T>
auto has_own_new(int) -> decltype(T::operator new[](size_t()), std::true_type());
template <class T>
std::false_type has_own_new(long);

// How many elements can lie behind a smart pointer to an array.
template <class Pointer>
size_t room_of(const Pointer& pointer) {
  return pointer ? PTRDIFF_MAX : 0;
}

// The default deleter proves that the array came from new[].
template <class T>
size_t room_of(const std::unique_ptr<T[]>& pointer) {
  if (!pointer) return 0;
  // The C++ ABI puts the count in front of elements that have to be destroyed.
  if (!std::is_trivially_destructible<T>::value) {
    return reinterpret_cast<const size_t*>(pointer.get())[-1];
  }
  return decltype(has_own_new<T>(0))::value ? PTRDIFF_MAX
                                            : size_of_new_block(pointer.get()) / sizeof(T);
}

}  // namespace cxxtract

#endif
