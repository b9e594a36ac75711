// What an object of a class can point at, judging by the types of its fields.
#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "model/api.h"

namespace cxxtract {

struct Holdings {
  std::set<const Record*> parts;     // held by value or owned, at any depth; the class itself too
  std::set<const Record*> pointees;  // of the raw pointers and references in those parts
  std::set<std::string> scalars;     // other such pointees, by display name: `const char`
  bool hasOpaquePointer = false;     // to void, or to an incomplete class
  bool isHidden = false;             // incomplete or abstract, so its fields are unknown
  bool hasSmartPointer = false;

  [[nodiscard]] bool isOpaque() const { return hasOpaquePointer || isHidden; }
  [[nodiscard]] bool hasPointers() const {
    return isOpaque() || !pointees.empty() || !scalars.empty();
  }
};

/// Remembers its answers, so only one thread may ask.
class HoldingsIndex {
 public:
  const Holdings& of(const Record& record) const;

  /// Whether a field is declared to point at such a thing. Opaque ones do not count.
  bool pointsAt(const Record& holder, const Type& target) const;
  bool pointsAtText(const Record& holder, const Type& character) const;

  /// Whether following parts and pointers from `from` can lead to a `to`, or to something opaque.
  bool leadsTo(const Record& from, const Record& to) const;

 private:
  struct Closure {
    std::set<const Record*> records;
    bool isOpaque = false;
  };

  mutable std::unordered_map<const Record*, Holdings> holdings_;
  mutable std::unordered_map<const Record*, Closure> closures_;
};

}  // namespace cxxtract
