// Weighs the evidence on who keeps an operand.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// From the user's rule, attributes, the code, and then types and names.
Claim<Holders> keepersOf(const Roles& call, const Operand& operand);

}  // namespace cxxtract
