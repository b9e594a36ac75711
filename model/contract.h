// What Java has to know to make a call safely, and how each part of that is known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/api.h"
#include "model/evidence.h"

namespace cxxtract {

template <class T>
struct Claim {
  T value{};
  Evidence evidence = Evidence::Default;
  std::string_view guess;  // its name, if it is one: `setter`, `count-beside-pointer`
};

/// An operand is the index of a parameter, or one of these.
inline constexpr int kReceiver = -1;
inline constexpr int kResult = -2;
inline constexpr int kGlobal = -3;
using Holders = std::set<int>;

enum class Handover : std::uint8_t {
  None,
  Adopted,
  Destroyed,
  MayBeFreed,  // whether it is, the heap will show
};

enum class Ownership : std::uint8_t {
  Unstated,
  Borrowed,
  Owned,    // by Java
  Callers,  // the program has to free it, as it would in C
};

/// A keeper lets go of a value when it is given the next.
struct Replacement {
  std::optional<int> key;  // the parameter for each value of which it keeps the latest
};

/// The number of elements in some memory: a product.
struct Extent {
  std::optional<std::uint64_t> number;
  std::vector<size_t> parameters;
  std::vector<const Declaration*> members;  // fields and accessors of the receiver

  [[nodiscard]] size_t factors() const {
    return (number ? 1 : 0) + parameters.size() + members.size();
  }
  [[nodiscard]] bool isKnown() const { return factors() > 0; }
};

/// A parameter that says how long others are. All are given by their index.
struct LengthLink {
  size_t length = 0;
  std::vector<size_t> arrays;
  std::optional<size_t> times;
};

/// The part of a contract that shapes Java's signatures. It rests on declarations and rules alone,
/// so that nothing which the compiler finds can rename a method.
struct DeclaredContract {
  std::vector<Claim<LengthLink>> lengths;
  std::map<size_t, Extent> products;  // the least lengths that a rule gives to parameters
  /// Parameters that close the range which the one before them opens.
  std::vector<Claim<size_t>> rangeEnds;
  /// Whether such a pair may as well be two texts, as in `Person(first, last)`.
  Claim<bool> mayBeNoRange;
  /// Parameters whose address may be kept, so that a temporary in the stub will not do.
  std::vector<Claim<size_t>> outlivingCall;
  Claim<Extent> resultLength;

  [[nodiscard]] bool isCounted(size_t parameter) const {
    return products.contains(parameter) ||
           std::ranges::any_of(lengths, [&](const Claim<LengthLink>& link) {
             return std::ranges::count(link.value.arrays, parameter) > 0;
           });
  }
  [[nodiscard]] bool endsRange(size_t parameter) const {
    return std::ranges::count(rangeEnds, parameter, &Claim<size_t>::value) > 0;
  }
  [[nodiscard]] bool outlivesCall(size_t parameter) const {
    return std::ranges::count(outlivingCall, parameter, &Claim<size_t>::value) > 0;
  }
};

struct OperandContract {
  Claim<Handover> handover;
  Claim<Holders> keptBy;
  Claim<std::optional<Replacement>> replaced;
  Claim<std::string> undoneBy;  // the function that ends the keep
  Claim<bool> isReleased;       // the subject no longer keeps it
  Claim<bool> mayBeResult;
  Claim<bool> keepsResult;         // a new object has put itself into it
  Claim<Holders> lendsTo;          // they are borrowed from it
  Claim<Holders> sharesWith;       // they take over what it keeps
  Claim<Ownership> ownership;      // of the result, or of what comes back through a parameter
  std::optional<int> freeContext;  // the operand that its `free` function takes besides it
  Claim<Extent> length;
  Claim<Extent> indexBound;
  Claim<Nullability> nullability;
};

struct Contract {
  OperandContract receiver;
  OperandContract result;
  std::vector<OperandContract> parameters;
  std::vector<Claim<LengthLink>> lengths;
  int subject = kGlobal;  // the operand that the call works on

  [[nodiscard]] const OperandContract& of(int operand) const {
    return const_cast<Contract&>(*this).of(operand);
  }
  [[nodiscard]] OperandContract& of(int operand) {
    if (operand >= 0) return parameters[static_cast<size_t>(operand)];
    return operand == kReceiver ? receiver : result;
  }
};

}  // namespace cxxtract
