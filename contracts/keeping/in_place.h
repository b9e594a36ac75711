// Functions whose names say that they use data later, where it lies.
#pragma once

#include "contracts/keeping/roles.h"
#include "contracts/words/guess.h"

namespace cxxtract {

/// As in `bindNoCopy`.
bool saysNoCopy(const Function& function);

/// As in `openFromMemory(data, size)`: whether `holder` is likely to go on pointing at the operand.
Guess isUsedInPlace(const Roles& call, const Record& holder, const Operand& operand);

}  // namespace cxxtract
