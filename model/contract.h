// What Java has to know to make a call safely, and how each part of that is known.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/api.h"

namespace cxxtract {

/// The strongest first.
enum class Evidence : std::uint8_t { Rule, Attribute, Source, MachineCode, Types, Name, Default };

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

enum class Handover : std::uint8_t { None, Adopted, Destroyed };
enum class Ownership : std::uint8_t { Unstated, Borrowed, Owned };

/// A keeper lets go of a value when it is given the next.
struct Replacement {
  std::optional<int> key;  // the parameter for each value of which it keeps the latest
};

/// The number of elements in some memory.
struct Extent {
  struct OfParameter {
    size_t index = 0;
  };
  struct OfMember {
    std::string name;  // of the receiver
  };

  std::variant<std::monostate, std::uint64_t, OfParameter, OfMember> source;

  [[nodiscard]] bool isKnown() const { return source.index() != 0; }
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
  /// Parameters that close the range which the one before them opens.
  std::vector<Claim<size_t>> rangeEnds;
  /// Parameters whose address may be kept, so that a temporary in the stub will not do.
  std::vector<Claim<size_t>> outlivingCall;
  Claim<Extent> resultLength;

  [[nodiscard]] bool isCounted(size_t parameter) const {
    return std::ranges::any_of(lengths, [&](const Claim<LengthLink>& link) {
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
  Claim<Holders> lendsTo;      // they are borrowed from it
  Claim<Holders> sharesWith;   // they take over what it keeps
  Claim<Ownership> ownership;  // of the result, or of what comes back through a parameter
  Claim<Extent> length;
  Claim<Extent> indexBound;
  Claim<Nullability> nullability;
};

struct Contract {
  OperandContract receiver;
  OperandContract result;
  std::vector<OperandContract> parameters;
  std::vector<Claim<LengthLink>> lengths;

  [[nodiscard]] OperandContract& of(int operand) {
    if (operand >= 0) return parameters[static_cast<size_t>(operand)];
    return operand == kReceiver ? receiver : result;
  }
};

}  // namespace cxxtract
