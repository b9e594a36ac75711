// Every guess has a name here. A claim carries the name of the guess that it came from.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "model/contract.h"

namespace cxxtract {

struct NamedGuess {
  std::string_view name;
  Evidence evidence;
};

/// tests/unit/contracts/ has a declaration for which each fires, and one for which it does not.
inline constexpr auto kGuesses = std::to_array<NamedGuess>({
    // An argument is taken over.
    {"put-in-smart-pointer", Evidence::Name},
    // It is destroyed.
    {"destroys-handle", Evidence::Name},
    {"returns-to-maker", Evidence::Name},
    // It is kept.
    {"joins-parent", Evidence::Name},
    {"coroutine", Evidence::Types},
    {"beside-completion", Evidence::Name},
    {"declared-field", Evidence::Types},
    {"points-inside", Evidence::Types},
    {"constructor", Evidence::Types},
    {"opaque-result", Evidence::Types},
    {"polymorphic-object", Evidence::Types},
    {"callback", Evidence::Types},
    {"pointer-field", Evidence::Types},
    {"only-text-field", Evidence::Types},
    {"comes-back", Evidence::Types},
    {"factory-made", Evidence::Name},
    {"stored-object", Evidence::Name},
    {"stored-data", Evidence::Name},
    {"stored-by-library", Evidence::Name},
    {"user-data", Evidence::Name},
    {"span-setter", Evidence::Name},
    {"opened-text", Evidence::Name},
    {"view-by-name", Evidence::Name},
    {"no-copy", Evidence::Name},
    {"opened-buffer", Evidence::Name},
    {"used-in-memory", Evidence::Name},
    // It is not kept.
    {"callable-reference", Evidence::Name},
    // Only the latest is kept.
    {"only-field", Evidence::Types},
    {"one-in-place", Evidence::Name},
    {"setter", Evidence::Name},
    {"indexed-setter", Evidence::Name},
    {"latest-input", Evidence::Name},
    {"option-setter", Evidence::Name},
    // A keep is ended.
    {"has-opposite", Evidence::Name},
    {"seeks-and-removes", Evidence::Name},
    // It is the result.
    {"chained-call", Evidence::Types},
    // A result is borrowed from it.
    {"receiver-lends", Evidence::Types},
    {"leads-to-result", Evidence::Types},
    {"filled-with-pointers", Evidence::Types},
    // Another takes over what it keeps.
    {"owner-passes-on", Evidence::Types},
    {"made-from", Evidence::Types},
    {"moved-to-peer", Evidence::Types},
    {"copied-into-subject", Evidence::Types},
    // It has to outlive the call, though Java passes a value.
    {"referred-number", Evidence::Types},
    {"referred-string", Evidence::Types},
    {"referred-string-class", Evidence::Name},
    // A parameter is the length of others.
    {"count-names-pointer", Evidence::Name},
    {"count-beside-pointer", Evidence::Name},
    {"count-before-pointer", Evidence::Name},
    {"count-of-samples", Evidence::Name},
    {"count-of-structs", Evidence::Name},
    {"length-of-text", Evidence::Name},
    {"size-in-and-out", Evidence::Name},
    {"shared-count", Evidence::Name},
    {"size-times-count", Evidence::Name},
    {"range", Evidence::Name},
    {"two-texts", Evidence::Name},
    {"terminated-length", Evidence::Name},
    // The length of a result, and the bound of an index.
    {"out-length", Evidence::Name},
    {"out-size", Evidence::Name},
    {"trailing-array", Evidence::Name},
    {"text-contents", Evidence::Name},
    {"contents", Evidence::Name},
    {"counted-field", Evidence::Name},
    {"plural-field", Evidence::Name},
    {"size-bounds-index", Evidence::Name},
    {"capacity-bounds-index", Evidence::Name},
    // Null is allowed.
    {"null-by-default", Evidence::Types},
});

/// A guess that has fired, or none.
class Guess {
 public:
  constexpr Guess() = default;

  /// Does not compile for a name that is not in `kGuesses`.
  consteval Guess(const char* name) : named_(kGuesses.data()) {
    while (named_->name != name) ++named_;
  }

  explicit operator bool() const { return named_ != nullptr; }

  /// This one if it has fired, else the other.
  [[nodiscard]] Guess orElse(Guess other) const { return *this ? *this : other; }

  template <class T>
  [[nodiscard]] Claim<T> claims(T value) const {
    if (!*this) return {};
    return {std::move(value), named_->evidence, named_->name};
  }

 private:
  const NamedGuess* named_ = nullptr;
};

inline Guess guessIf(bool fires, Guess guess) { return fires ? guess : Guess(); }

}  // namespace cxxtract
