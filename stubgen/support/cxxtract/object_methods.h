// What Java's hashCode and compareTo mean for a C++ class.
#ifndef CXXTRACT_OBJECT_METHODS_H
#define CXXTRACT_OBJECT_METHODS_H

#include <typeindex>  // the smallest header that declares std::hash

#include "cxxtract/call.h"

namespace cxxtract {

inline int folded(uint64_t hash) { return static_cast<int>(hash ^ (hash >> 32)); }

template <class T>
auto hash_code(const T& object, int, uint64_t = 0)
    -> decltype(static_cast<int>(std::hash<T>()(object))) {
  return folded(std::hash<T>()(object));
}

// With no std::hash, only the fields that operator== is seen to compare are sure to agree with it.
template <class T>
int hash_code(const T&, long, uint64_t fields = 0) {
  return folded(fields);
}

inline uint64_t hash_all() { return 1; }

template <class First, class... Rest>
uint64_t hash_all(First first, Rest... rest) {
  const uint64_t mixed = (hash_all(rest...) + static_cast<uint64_t>(first)) * 0x9E3779B97F4A7C15ULL;
  return mixed ^ (mixed >> 29);
}

// The two zeros are equal.
inline slot hash_floating(double number) { return number == 0 ? 0 : out(number); }

template <class Range, class Hash>
uint64_t hash_each(const Range& elements, bool is_ordered, Hash hash) {
  uint64_t all = 0;
  for (auto&& element : elements) {
    all = is_ordered ? hash_all(hash(element), all) : all + hash_all(hash(element));
  }
  return all;
}

template <class T>
int compare(T& left, T& right) {
  return left < right ? -1 : right < left ? 1 : 0;
}

}  // namespace cxxtract

#endif
