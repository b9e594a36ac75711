// Which results borrow from an operand, and who takes over what it keeps.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// The borrowed results that depend on an operand.
Claim<Holders> borrowersOf(const Roles& call, const Operand& operand,
                           const Claim<Holders>& keepers);

/// The holders that take over what an operand keeps.
Claim<Holders> sharersOf(const Roles& call, const Operand& operand, const Holders& keepers);

}  // namespace cxxtract
