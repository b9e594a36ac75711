// The standard containers by position: an index, or the bits of an iterator to a node.
#ifndef CXXTRACT_CONTAINERS_H
#define CXXTRACT_CONTAINERS_H

#include <algorithm>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

#include "cxxtract/call.h"

namespace cxxtract {

constexpr slot kNoPosition = -1;

// The binder has checked constness, so one stub serves both kinds of container.
template <class C>
CXXTRACT_GLUE C& open(const C& container) noexcept {
  return const_cast<C&>(container);
}

template <class Adapter>
struct adapter : Adapter {
  static typename Adapter::container_type& open(const Adapter& self) noexcept {
    return cxxtract::open(self.*&adapter::c);
  }

  static typename Adapter::value_type poll(Adapter& self) {
    std::pop_heap(open(self).begin(), open(self).end(), self.*&adapter::comp);
    typename Adapter::value_type top(std::move(open(self).back()));
    open(self).pop_back();
    return top;
  }
};

template <class T, class Place>
T exchange(Place&& place, T value) {
  T old(std::move(place));
  place = std::move(value);
  return old;
}

template <class C>
using is_stateless = std::is_empty<typename C::allocator_type>;

// Containers may trade storage only if their allocators are equal, and Java's temporaries have the
// default one. So this gives the elements of `more` with the allocator of `c`.
template <class C>
C&& matching(C&, C& more, std::true_type) {
  return std::move(more);
}

template <class C>
C matching(C& c, C& more, std::false_type) {
  return C(std::move(more), c.get_allocator());
}

template <class C>
void replace(C& c, C& more) {
  auto&& elements = matching(c, more, is_stateless<C>());
  c.swap(elements);
}

// Empties a vector of numbers, and gives the place where Java writes the new ones.
template <class Vector>
typename Vector::value_type* make_room(Vector& numbers, slot size) {
  static_assert(std::is_pointer<typename Vector::pointer>::value,
                "its storage must be plain memory");
  numbers.clear();
  numbers.reserve(static_cast<size_t>(size));
  return numbers.data();
}

// Each number is copied onto itself, which memmove skips. resize would first zero them all, and
// that takes most of the time of a copy.
template <class Vector>
void accept(Vector& numbers, slot size) {
  const typename Vector::value_type* written = numbers.data();
  numbers.assign(written, written + size);
}

// A stamp sums up a container's structure, so that Java can tell when C++ has changed it.
CXXTRACT_GLUE slot mix(slot stamp, const volatile void* address) noexcept {
  const uint64_t mixed = static_cast<uint64_t>(stamp) * 0x9E3779B97F4A7C15ULL;
  return static_cast<slot>((mixed ^ (mixed >> 32)) + reinterpret_cast<uintptr_t>(address));
}

// vector, and what deque shares with it.
struct indexed {
  template <class C>
  static CXXTRACT_GLUE typename C::iterator at(C& c, slot position) {
    return c.begin() + position;
  }

  template <class C>
  static CXXTRACT_GLUE slot size(C& c) {
    return static_cast<slot>(c.size());
  }

  template <class C>
  static CXXTRACT_GLUE slot stamp(C& c) {
    if (c.empty()) return 0;
    return mix(mix(size(c), __builtin_addressof(c.front())), __builtin_addressof(c.back()));
  }

  template <class Allocator>
  static CXXTRACT_GLUE slot stamp(std::vector<bool, Allocator>& c) {
    return size(c);
  }

  template <class C>
  static slot append(C& c, slot, typename C::value_type value) {
    c.push_back(std::move(value));
    return kNoPosition;
  }

  // Much less to compile than insert.
  template <class C>
  static void splice(C& c, slot position, C& more) {
    const slot before = size(c);
    for (auto&& element : more) c.push_back(std::move(element));
    if (position == before) return;
    std::reverse(at(c, position), at(c, before));
    std::reverse(at(c, before), c.end());
    std::reverse(at(c, position), c.end());
  }

  template <class C>
  static slot erase(C& c, slot position, slot count) {
    c.erase(at(c, position), at(c, position + count));
    return position;
  }
};

struct double_ended : indexed {
  template <class C>
  static void splice(C& c, slot position, C& more) {
    if (position != 0) return indexed::splice(c, position, more);
    for (; !more.empty(); more.pop_back()) c.push_front(std::move(more.back()));
  }
};

// The unordered containers, and what all others with nodes share with them.
struct nodes {
  template <class Iterator>
  static CXXTRACT_GLUE Iterator iterator_at(slot position) {
    Iterator found;
    static_assert(sizeof found == sizeof position, "an iterator must be one pointer");
    __builtin_memcpy(static_cast<void*>(&found), &position, sizeof position);
    return found;
  }

  template <class C>
  static CXXTRACT_GLUE typename C::iterator at(C& c, slot position) {
#ifdef _GLIBCXX_DEBUG  // an iterator then wraps the plain one, and knows its container
    return typename C::iterator(iterator_at<typename C::iterator::iterator_type>(position), &c);
#else
    return iterator_at<typename C::iterator>(position);
#endif
  }

  template <class Iterator>
  static CXXTRACT_GLUE slot position_of(Iterator iterator) {
    slot position;
#ifdef _GLIBCXX_DEBUG
    __builtin_memcpy(&position, &iterator.base(), sizeof position);
#else
    __builtin_memcpy(&position, &iterator, sizeof position);
#endif
    return position;
  }

  template <class C>
  static CXXTRACT_GLUE slot size(C& c) {
    return static_cast<slot>(c.size());
  }

  template <class C>
  static slot sample(C& c, slot stamp, int count) {
    for (auto node = c.begin(); node != c.end() && count-- > 0; ++node) {
      stamp = mix(stamp, __builtin_addressof(*node));
    }
    return stamp;
  }

  template <class C>
  static slot stamp(C& c) {
    return sample(c, size(c), 32);
  }

  // From the position of the index `from`, if there is one, to that of the index `to`.
  template <class C>
  static slot seek(C& c, slot position, slot from, slot to) {
    const bool restarts = position == kNoPosition || to < from;
    return position_of(restarts ? std::next(c.begin(), to) : std::next(at(c, position), to - from));
  }

  template <class C, class Key>
  static slot find(C& c, const Key& key) {
    const auto found = c.find(key);
    return found == c.end() ? kNoPosition : position_of(found);
  }

  template <class C>
  static slot erase(C& c, slot position, slot count) {
    auto node = at(c, position);
    while (count-- > 0) node = c.erase(node);
    return position_of(node);
  }
};

// list, and the ordered containers.
struct linked : nodes {
  template <class C>
  static slot stamp(C& c) {
    return c.empty() ? 0 : mix(nodes::stamp(c), __builtin_addressof(*std::prev(c.end())));
  }

  template <class C>
  static slot seek(C& c, slot position, slot from, slot to) {
    const slot steps = to < size(c) - to ? to : to - size(c);
    if (position != kNoPosition &&
        (to < from ? from - to : to - from) <= (steps < 0 ? -steps : steps)) {
      return position_of(std::next(at(c, position), to - from));
    }
    return position_of(std::next(steps == to ? c.begin() : c.end(), steps));
  }

  template <class C>
  static slot append(C& c, slot last, typename C::value_type value) {
    return indexed::append(c, last, std::move(value));
  }

  template <class C>
  static void splice(C& c, slot position, C& more) {
    c.splice(at(c, position), matching(c, more, is_stateless<C>()));
  }
};

// forward_list.
struct singly_linked : nodes {
  template <class C>
  static slot size(C& c) {
    return std::distance(c.begin(), c.end());
  }

  // It knows neither its size nor its last node, so more nodes have to stand for it.
  template <class C>
  static slot stamp(C& c) {
    return sample(c, 0, 1024);
  }

  template <class C>
  static typename C::iterator before(C& c, typename C::iterator node) {
    auto previous = c.before_begin();
    while (std::next(previous) != node) ++previous;
    return previous;
  }

  template <class C>
  static slot append(C& c, slot last, typename C::value_type value) {
    const auto end = last == kNoPosition ? before(c, c.end()) : at(c, last);
    return position_of(c.insert_after(end, std::move(value)));
  }

  template <class C>
  static void splice(C& c, slot position, C& more) {
    c.splice_after(before(c, at(c, position)), matching(c, more, is_stateless<C>()));
  }

  template <class C>
  static slot erase(C& c, slot position, slot count) {
    const auto first = at(c, position);
    return position_of(c.erase_after(before(c, first), std::next(first, count)));
  }
};

}  // namespace cxxtract

#endif
