// Sets of pointers, each stored once so that it can be copied and compared as a number.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/Support/Allocator.h>

#include <bit>
#include <vector>

#include "reader/pointers/pointer.h"

namespace cxxtract::reader {

using Value = std::uint32_t;

/// The empty set.
inline constexpr Value kNull = 0;

// NOLINTNEXTLINE(readability-identifier-naming): LLVM's hook
inline llvm::hash_code hash_value(Pointer pointer) {
  return ((std::uint64_t{std::bit_cast<std::uint32_t>(pointer.node)} << 32) ^
          static_cast<std::uint32_t>(pointer.offset)) +
         (static_cast<unsigned>(pointer.form) << 1) + (pointer.isVague ? 1 : 0);
}

class Values {
 public:
  Value of(Pointers pointers);
  Value of(Pointer pointer) { return of(Pointers{pointer}); }

  /// Stays valid as long as this does.
  llvm::ArrayRef<Pointer> operator[](Value value) const { return sets_[value]; }

  Value either(Value first, Value second);
  Value shift(Value value, std::int32_t by);
  Value blur(Value value);
  Value makeVague(Value value);
  Value add(Value first, Value second);
  Value subtract(Value first, Value second);
  Value scramble(Value value);

  /// Like `either`, but a pointer that moves down the frame goes all the way at once.
  Value widen(Value old, Value more);

  /// How much work has been done, in pointers handled. A union that is known costs less.
  [[nodiscard]] size_t work() const { return work_ + (unionCount_ / 8); }

  template <class Change>
  Value map(Value value, Change change) {
    Pointers pointers(sets_[value]);
    for (Pointer& pointer : pointers) {
      pointer = change(pointer);
    }
    return of(std::move(pointers));
  }

 private:
  llvm::BumpPtrAllocator storage_;
  std::vector<llvm::ArrayRef<Pointer>> sets_{{}};
  llvm::DenseMap<llvm::ArrayRef<Pointer>, Value> numbers_;
  llvm::DenseMap<Value, Value> vague_;
  llvm::DenseMap<std::pair<Value, Value>, Value> unions_;
  llvm::DenseMap<std::pair<Value, std::int32_t>, Value> shifts_;
  size_t work_ = 0;
  size_t unionCount_ = 0;
};

}  // namespace cxxtract::reader
