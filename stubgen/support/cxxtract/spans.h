// Arrays, spans and initializer lists.
#ifndef CXXTRACT_SPANS_H
#define CXXTRACT_SPANS_H

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "cxxtract/containers.h"

namespace cxxtract {

// Java takes a null pointer for no view at all, so an empty one lies at its holder.
template <class Holder>
CXXTRACT_GLUE const volatile char& first_byte(const Holder& holder) {
  const volatile void* first = holder.data();
  if (first == nullptr) first = &holder;
  return *static_cast<const volatile char*>(first);
}

template <class Array, class Vector>
Array to_array(const Vector& elements) {
  Array array{};
  if (elements.size() != array.size()) {
    throw std::length_error("the list must have " + std::to_string(array.size()) +
                            " elements, and has " + std::to_string(elements.size()));
  }
  std::copy(elements.begin(), elements.end(), array.begin());
  return array;
}

// The language only makes lists whose length is a constant. libstdc++ and libc++ share this layout.
template <class T>
std::initializer_list<T> to_initializer_list(const std::vector<T>& elements) {
  const struct {
    const T* first;
    size_t size;
  } layout = {elements.data(), elements.size()};
  std::initializer_list<T> list;
  static_assert(sizeof list == sizeof layout, "an initializer_list must be a pointer and a size");
  __builtin_memcpy(static_cast<void*>(&list), &layout, sizeof list);
  return list;
}

}  // namespace cxxtract

#endif
