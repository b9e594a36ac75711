// Where a reference or an iterator stands among the containers of the object that gave it.
#ifndef CXXTRACT_PLACES_H
#define CXXTRACT_PLACES_H

#include <vector>

#include "cxxtract/call.h"

namespace cxxtract {

// The binder's Places has these too. Of several containers' answers, the last here counts.
enum Place { kElsewhere, kAtEnd, kAtElement };

inline Place operator|(Place one, Place other) { return one > other ? one : other; }

// A field, which may be private.
template <class T>
CXXTRACT_GLUE T& field_at(void* object, size_t offset) noexcept {
  return ref<T>(static_cast<char*>(object) + offset);
}

CXXTRACT_GLUE Place place_among(const volatile void* first, size_t size, const void* address) {
  return static_cast<uintptr_t>(out(address) - out(first)) < size ? kAtElement : kElsewhere;
}

template <class T, class Allocator>
Place place_of_address(std::vector<T, Allocator>& elements, const void* address) {
  return place_among(elements.data(), elements.size() * sizeof(T), address);
}

template <class Optional>
Place place_of_address(Optional& optional, const void* address) {
  return optional ? place_among(__builtin_addressof(*optional), sizeof *optional, address)
                  : kElsewhere;
}

template <class Range, class Iterator>
Place place_before_end(Range&, Iterator&) {
  return kElsewhere;
}

template <class T, class Allocator, class Iterator>
auto place_before_end(std::vector<T, Allocator>& elements, Iterator& iterator)
    -> decltype(place_of_address(elements, iterator.base())) {
  return place_of_address(elements, iterator.base());
}

#ifdef _GLIBCXX_DEBUG  // an iterator then wraps the plain one
template <class T, class Allocator, class Plain, class... Rest>
Place place_before_end(std::vector<T, Allocator>& elements,
                       __gnu_debug::_Safe_iterator<Plain, Rest...>& iterator) {
  return place_before_end(elements, iterator.base());
}
#endif

// libc++ claims to compare the iterators of any two vectors, and then fails on their pointers.
template <class Iterator>
Iterator& unwrapped(const Iterator&);
#ifdef _LIBCPP_VERSION
template <class Pointer>
Pointer unwrapped(const std::__wrap_iter<Pointer>&);
template <class Pointer>
Pointer unwrapped(const std::reverse_iterator<std::__wrap_iter<Pointer>>&);
#endif

template <class Range, class Iterator>
auto place_of_iterator(Range& range, Iterator& iterator, int)
    -> decltype(void(cxxtract::unwrapped(iterator) != cxxtract::unwrapped(range.end())),
                iterator != range.end() ? kElsewhere : kAtEnd) {
  return iterator != range.end() ? place_before_end(range, iterator) : kAtEnd;
}

template <class Range, class Iterator>
auto place_of_iterator(Range& range, std::reverse_iterator<Iterator>& iterator, int)
    -> decltype(void(cxxtract::unwrapped(iterator) != cxxtract::unwrapped(range.rend())),
                iterator != range.rend() ? kElsewhere : kAtEnd) {
  return iterator != range.rend() ? kElsewhere : kAtEnd;
}

// It is not an iterator of that kind.
template <class Range, class Iterator>
Place place_of_iterator(Range&, Iterator&, long) {
  return kElsewhere;
}

}  // namespace cxxtract

#endif
