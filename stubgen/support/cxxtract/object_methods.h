// What Java's hashCode and compareTo mean for a C++ class.
#ifndef CXXTRACT_OBJECT_METHODS_H
#define CXXTRACT_OBJECT_METHODS_H

#include <typeindex>  // the smallest header that declares std::hash

#include "cxxtract/call.h"

namespace cxxtract {

template <class T>
auto hash_code(const T& object, int) -> decltype(static_cast<int>(std::hash<T>()(object))) {
  const uint64_t hash = std::hash<T>()(object);
  return static_cast<int>(hash ^ (hash >> 32));
}

// Only a constant is sure to agree with an operator== that comes with no std::hash.
template <class T>
int hash_code(const T&, long) {
  return 0;
}

template <class T>
int compare(T& left, T& right) {
  return left < right ? -1 : right < left ? 1 : 0;
}

}  // namespace cxxtract

#endif
