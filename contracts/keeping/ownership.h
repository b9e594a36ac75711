// Whose duty it is to free an object, and when that duty changes hands.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// Whether C++ takes an operand over, or frees it.
Claim<Handover> handoverOf(const Roles& call, const Operand& operand);

/// Of the result, or of a pointer that comes back through a parameter.
Claim<Ownership> ownershipOf(const Roles& call, const Operand& product);

/// The operand that the `free` function of an owned product takes besides it, if there is one.
/// Throws UserError if the call has none to give.
std::optional<int> freeContextOf(const Roles& call, const Operand& product);

/// Whether the result may be this very operand.
Claim<bool> mayBeResult(const Roles& call, const Operand& operand);

}  // namespace cxxtract
