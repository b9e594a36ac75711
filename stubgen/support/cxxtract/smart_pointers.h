// Makes smart pointers of objects that Java owns, and one kind of smart pointer of another.
#ifndef CXXTRACT_SMART_POINTERS_H
#define CXXTRACT_SMART_POINTERS_H

#include <exception>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "cxxtract/call.h"

namespace cxxtract {
namespace smart {

// Among overloads that compile, the one with the highest rank is chosen.
template <int N>
struct rank : rank<N - 1> {};
template <>
struct rank<0> {};

template <class P>
using pointee = typename std::remove_pointer<decltype(std::declval<P&>().get())>::type;

template <class T>
T* at(slot address) noexcept {
  return reinterpret_cast<T*>(address);
}

// Also for pointers whose deleter cannot be assigned. The old object goes last, as with reset().
template <class P>
void replace(P& target, slot source) {
  P old(std::move(target));
  target.~P();
  ::new (static_cast<void*>(std::addressof(target))) P(std::move(*at<P>(source)));
}

// Unique pointers.

// How a pointer that Java makes will free its object. UniquePointer.java has the same numbers.
enum { no_deleter, default_deleter, supplied_deleter, own_deleter };

template <int N>
using deleter_kind = std::integral_constant<int, N>;

template <class T>
void delete_object(T* object) {
  delete object;
}

template <bool Condition, int N>
using kind_if = typename std::enable_if<Condition, deleter_kind<N>>::type;

template <class P>
kind_if<std::is_same<typename P::deleter_type, std::default_delete<pointee<P>>>::value,
        default_deleter>
    kind_of(rank<3>);

template <class P, class T = pointee<P>, size_t = sizeof(T),
          class = decltype(delete std::declval<T*>())>
kind_if<std::is_convertible<void (*)(T*), typename P::deleter_type>::value, supplied_deleter>
    kind_of(rank<2>);

template <class P>
kind_if<std::is_constructible<P, pointee<P>*>::value, own_deleter> kind_of(rank<1>);

template <class P>
deleter_kind<no_deleter> kind_of(rank<0>);

template <class P>
using deleter_of = decltype(kind_of<P>(rank<3>()));

template <class P, class T, class Kind>
P make_unique(T* object, Kind) {
  return P(object);
}

template <class P, class T>
P make_unique(T* object, deleter_kind<supplied_deleter>) {
  return P(object, &delete_object<T>);
}

template <class P>
auto without_deleter(pointee<P>* object, rank<1>)
    -> decltype(P(object, typename P::deleter_type())) {
  return P(object, typename P::deleter_type());
}

template <class P>
P without_deleter(pointee<P>*, rank<0>) {
  throw std::invalid_argument("only the library can make the deleter of this unique pointer");
}

template <class P, class T>
P make_unique(T* object, deleter_kind<no_deleter>) {
  return without_deleter<P>(object, rank<1>());
}

template <class P>
P adopt(slot object) {
  return smart::make_unique<P>(at<pointee<P>>(object), deleter_of<P>());
}

// A unique pointer for a const reference, which owns nothing.
template <class P>
class lent {
 public:
  explicit lent(const void* object) : pointer_(adopt<P>(reinterpret_cast<slot>(object))) {}
  lent(const lent&) = delete;
  ~lent() { static_cast<void>(pointer_.release()); }

  const P& get() const { return pointer_; }

 private:
  P pointer_;
};

// Shared pointers.

// What the last pointer to one of Java's objects does. ControlBlock.java has the same layout.
struct control {
  slot (*destroy)(void*);
  void* object;
  slot is_released;
};

struct releaser {
  control* block;

  void operator()(const volatile void*) const {
    if (block->destroy != nullptr) block->destroy(block->object);
    __atomic_store_n(&block->is_released, 1, __ATOMIC_RELEASE);
  }
};

template <class P>
P share(slot object, slot block) {
  return P(at<pointee<P>>(object), releaser{at<control>(block)});
}

template <class P>
auto count(const P& pointer, rank<1>) -> decltype(slot(pointer.use_count())) {
  return pointer.use_count();
}

template <class P>
slot count(const P&, rank<0>) {
  return 2;
}

template <class P>
bool has_copies(const P& pointer) {
  return count(pointer, rank<1>()) > 1;
}

// A deleter that holds on to another pointer.
template <class P>
struct holder {
  P pointer;

  void operator()(const volatile void*) { pointer = P(); }
};

// Where a family has a pointer to void, all its pointers to one object can share one count.
template <class P, class = void>
struct family_of {
  using type = P;
};

template <template <class> class F, class T>
struct family_of<F<T>, decltype(void(std::declval<F<T>&>().owner_before(std::declval<F<T>&>())))> {
  using type = F<const void>;
};

// One count of any shared pointer.
struct owner {
  std::shared_ptr<const void> count;
  const void* family;  // null for the standard one
};

template <class P>
const void* tag() {
  static char unique;
  return &unique;
}

template <class P>
auto owner_of(const P& pointer, rank<1>) ->
    typename std::enable_if<std::is_base_of<std::shared_ptr<pointee<P>>, P>::value, owner*>::type {
  return new owner{static_cast<const std::shared_ptr<pointee<P>>&>(pointer), nullptr};
}

template <class P>
owner* owner_of(const P& pointer, rank<0>) {
  using common = typename family_of<P>::type;
  return new owner{std::make_shared<common>(pointer), tag<common>()};
}

template <class P>
slot owner_of(const P& pointer) {
  return out(owner_of(pointer, rank<1>()));
}

template <class P, class T>
auto alias(const owner& source, T* object, rank<2>) ->
    typename std::enable_if<std::is_base_of<std::shared_ptr<T>, P>::value, P>::type {
  P pointer;
  static_cast<std::shared_ptr<T>&>(pointer) = std::shared_ptr<T>(source.count, object);
  return pointer;
}

template <class P, class T>
P alias(const owner& source, T* object, rank<0>) {
  return P(object, holder<std::shared_ptr<const void>>{source.count});
}

template <class P, class T, class Common = typename family_of<P>::type>
auto alias(const owner& source, T* object, rank<1>) ->
    typename std::enable_if<!std::is_same<Common, P>::value, P>::type {
  if (source.family != tag<Common>()) return alias<P>(source, object, rank<0>());
  return P(*static_cast<const Common*>(source.count.get()), object);
}

// Takes over what owner_of made.
template <class P>
P alias(slot source, slot object) {
  const std::unique_ptr<owner> taken(at<owner>(source));
  return alias<P>(*taken, at<pointee<P>>(object), rank<2>());
}

template <class T>
auto known_owner(T* object, rank<1>) -> decltype(owner_of(object->shared_from_this())) {
  try {
    return owner_of(object->shared_from_this());
  } catch (const std::exception&) {
    return 0;
  }
}

inline slot known_owner(const volatile void*, rank<0>) { return 0; }

// The count that an object has through enable_shared_from_this, or 0.
template <class P>
slot known_owner(slot object) {
  return known_owner(at<pointee<P>>(object), rank<1>());
}

}  // namespace smart
}  // namespace cxxtract

#endif
