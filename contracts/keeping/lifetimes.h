// Who keeps what alive, who borrows from whom, and who owns what comes back.
#pragma once

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// With `readsInPlace`, the operands get no ties.
void findLifetimes(const Roles& call, bool readsInPlace, Contract& contract);

}  // namespace cxxtract
