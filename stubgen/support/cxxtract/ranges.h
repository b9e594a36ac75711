// Walks anything that has begin() and end().
#ifndef CXXTRACT_RANGES_H
#define CXXTRACT_RANGES_H

#include <iterator>
#include <type_traits>
#include <utility>

#include "cxxtract/call.h"

namespace cxxtract {

// An iterator's category, or void if it states none.
template <class Iterator>
typename std::iterator_traits<Iterator>::iterator_category category_of(int);
template <class Iterator>
void category_of(long);

// The ends of a range as a `for` loop finds them: its members, or else free functions.
template <class R>
auto begin_of(R& range, int) -> decltype(range.begin()) {
  return range.begin();
}
template <class R>
auto begin_of(R& range, long) -> decltype(begin(range)) {
  return begin(range);
}
template <class R>
auto end_of(R& range, int) -> decltype((void)range.begin(), range.end()) {
  return range.end();
}
template <class R>
auto end_of(R& range, long) -> decltype(end(range)) {
  return end(range);
}

struct no_base {
  template <class R>
  static slot stamp(R&) {
    return 0;
  }
};

// A view such as filter_view shows no change to the container beneath it, so this asks that.
struct standard_base {
  template <class R>
  static slot stamp(R& range) {
    return beneath(range, 0);
  }

 private:
  // base() copies the view below, which is too dear if that owns anything.
  template <class R, class Base = decltype(std::declval<R&>().base())>
  static typename std::enable_if<std::is_trivially_destructible<Base>::value, slot>::type beneath(
      R& view, int) {
    auto&& base = view.base();
    return std::is_lvalue_reference<Base>::value ? size(base, 0) ^ data(base, 0) << 16
                                                 : beneath(base, 0);
  }
  template <class R>
  static slot beneath(R&, long) {
    return 0;
  }

  template <class R>
  static auto size(R& container, int) -> decltype(static_cast<uint64_t>(container.size())) {
    return static_cast<uint64_t>(container.size());
  }
  template <class R>
  static uint64_t size(R&, long) {
    return 0;
  }

  template <class R>
  static auto data(R& container, int) -> decltype(reinterpret_cast<uint64_t>(container.data())) {
    return reinterpret_cast<uint64_t>(container.data());
  }
  template <class R>
  static uint64_t data(R&, long) {
    return 0;
  }
};

template <class Range, class Base = no_base>
class cursor {
  using iterator =
      typename std::decay<decltype(cxxtract::begin_of(std::declval<Range&>(), 0))>::type;
  using sentinel = typename std::decay<decltype(cxxtract::end_of(std::declval<Range&>(), 0))>::type;
  using category = decltype(category_of<iterator>(0));
  using is_forward = std::is_base_of<std::forward_iterator_tag, category>;
  using is_copyable = std::is_copy_constructible<iterator>;
  using is_indexed =
      std::integral_constant<bool,
                             std::is_base_of<std::random_access_iterator_tag, category>::value &&
                                 std::is_same<iterator, sentinel>::value>;

 public:
  static constexpr bool kIsOnlyPointers = std::is_trivially_destructible<iterator>::value &&
                                          std::is_trivially_destructible<sentinel>::value;

  cursor(const Range& range, bool is_const)
      : range_(__builtin_addressof(const_cast<Range&>(range))),
        at_(cxxtract::begin_of(*range_, 0)),
        end_(cxxtract::end_of(*range_, 0)),
        size_(size(*range_, is_forward())),
        base_(Base::stamp(*range_)),
        is_const_(is_const) {}

  bool is_const() const { return is_const_; }

  bool advance() const {
    if (index_++ >= 0) ++at_;
    return static_cast<bool>(at_ != end_);
  }

  auto current() const -> decltype(*std::declval<iterator&>()) { return *at_; }

  // Whether the current element is seen to stay where it is when the iterator moves on.
  bool is_stable() const {
    if (is_passing()) return false;
    if (!std::is_void<category>::value) return is_forward::value;
    // With no category to go by, an element inside the range may be a generator's latest.
    return kIsOnlyPointers && address_of(*at_) - address_of(*range_) >= sizeof(Range);
  }

  bool is_inside() const { return address_of(*at_) - address_of(*this) < sizeof *this; }

  // Whether it is seen to be the iterator's own, which the next step replaces.
  bool is_passing() const {
    if (is_inside()) return true;
    if (kIsOnlyPointers) return false;
    // An iterator that cannot be copied is a reader, unless its range is like a container.
    if (!is_copyable::value) return !has_size<Range>(0) && !walks_as_const<Range>(0);
    return twin_has_its_own(
        std::integral_constant<bool, is_copyable::value && is_forward::value>());
  }

  // False if the range is seen to have changed, so that the iterator may dangle.
  bool is_intact() const { return Base::stamp(*range_) == base_ && is_intact(is_indexed()); }

 private:
  template <class T>
  static uintptr_t address_of(const T& object) {
    return reinterpret_cast<uintptr_t>(__builtin_addressof(object));
  }

  // Only a forward iterator promises that a copy does no harm.
  bool twin_has_its_own(std::true_type) const {
    iterator twin(static_cast<const iterator&>(at_));
    return address_of(*twin) != address_of(*at_);
  }
  bool twin_has_its_own(std::false_type) const { return false; }

  template <class R>
  static constexpr auto has_size(int) -> decltype(std::declval<R&>().size(), true) {
    return true;
  }
  template <class R>
  static constexpr bool has_size(long) {
    return false;
  }

  template <class R>
  static constexpr auto walks_as_const(int)
      -> decltype((void)cxxtract::begin_of(std::declval<const R&>(), 0), true) {
    return true;
  }
  template <class R>
  static constexpr bool walks_as_const(long) {
    return false;
  }

  bool is_intact(std::true_type) const {
    return cxxtract::end_of(*range_, 0) == end_ &&
           cxxtract::end_of(*range_, 0) - cxxtract::begin_of(*range_, 0) == size_;
  }
  bool is_intact(std::false_type) const { return size(*range_, is_forward()) == size_; }

  template <class R>
  static auto counted(R& range, std::false_type, int) -> decltype(static_cast<slot>(range.size())) {
    return static_cast<slot>(range.size());
  }
  static slot counted(Range&, std::false_type, long) { return 0; }
  template <class R>
  static slot counted(R& range, std::true_type, int) {
    return cxxtract::end_of(range, 0) - cxxtract::begin_of(range, 0);
  }

  // Asking a range that can be walked only once might use it up.
  static slot size(Range& range, std::true_type) { return counted(range, is_indexed(), 0); }
  static slot size(Range&, std::false_type) { return 0; }

  Range* range_;
  mutable iterator at_;
  mutable sentinel end_;
  slot size_;
  slot base_;
  mutable slot index_ = -1;
  bool is_const_;
};

}  // namespace cxxtract

#endif
