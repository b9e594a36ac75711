// Bounds that the receiver knows: of an index that C++ does not check, and of memory that it gives.
#pragma once

#include "contracts/lengths/counters.h"
#include "model/call.h"
#include "model/contract.h"

namespace cxxtract {

/// Of an array of one or of no length at the end of a struct, and of text that is an object's
/// contents.
Claim<Extent> declaredLengthOf(const Signature& signature, const Counters& counters);

/// Of a pointer field that is read as an array, of numbers that are an object's contents, and of
/// bytes whose size comes back with them.
Claim<Extent> bufferLengthOf(const Signature& signature, const Counters& counters);

Claim<Extent> indexBoundOf(const Signature& signature, const Parameter& parameter,
                           const Counters& counters);

/// Whether a pointer field looks like an array: by a count beside it, or by a name in the plural.
Claim<bool> pointsAtMany(const Field& field);

}  // namespace cxxtract
