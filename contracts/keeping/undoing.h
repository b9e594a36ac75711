// Calls that end a keep.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// The name of the function that undoes this call's keep of an operand; or empty.
Claim<std::string> undoerOf(const Roles& call, const Operand& operand);

/// Whether the subject, or with none the library, lets go of an operand.
Claim<bool> isReleased(const Roles& call, const Operand& operand);

}  // namespace cxxtract
