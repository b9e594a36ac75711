// What to keep where the code that a call runs has been read.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// Those in which the code is seen to store an operand's address, or one that the operand owns.
/// The operand must have facts.
Holders storersOf(const Roles& call, const Operand& operand);

/// Whether a constructor puts its object into this argument, which may then delete it.
Claim<bool> isJoinedByResult(const Roles& call, const Operand& operand);

/// Those that are seen to get copies of the words in an operand's object.
Holders copiersOf(const Roles& call, const Operand& operand);

/// Whether the code shows that nothing in an operand, or behind it, outlasts the call.
bool isOnlyInspected(const Operand& operand);

/// Whether the code shows that a product holds the operand, or something that it leads to.
bool isSeenIn(const Roles& call, const Operand& operand, const Operand& product);

}  // namespace cxxtract
