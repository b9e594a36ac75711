// Bounds that the receiver knows: of an index that C++ does not check, and of memory that it gives.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "contracts/words/words.h"
#include "model/call.h"
#include "model/contract.h"
#include "model/hierarchy.h"

namespace cxxtract {

/// The class that a method is bound in, as Java has it.
struct BoundClass {
  const Record* record = nullptr;
  /// Whether it has an integer accessor of this name, which a const object has too.
  std::function<bool(const std::string&)> hasCounter;
  std::function<std::vector<std::string>()> methodNames;
};

/// The name of the class's accessor or field with one of these names; or empty.
std::string sizeMemberOf(const Record& record, WordList names);

/// Of an array with no length at the end of a struct, and of text that is an object's contents.
Claim<Extent> declaredLengthOf(const Signature& signature);

/// Of a pointer field that is read as an array, and of numbers that are an object's contents.
Claim<Extent> bufferLengthOf(const Signature& signature, const BoundClass& owner,
                             const Hierarchy& hierarchy);

Claim<Extent> indexBoundOf(const Signature& signature, const Parameter& parameter,
                           const BoundClass& owner, const Hierarchy& hierarchy);

/// Whether a pointer field looks like an array: by a count beside it, or by a name in the plural.
Claim<bool> pointsAtMany(const Field& field);

}  // namespace cxxtract
