// C's `...`, as Java's variable arguments.
#pragma once

#include "mapping/forms/crossing.h"
#include "mapping/forms/operation.h"
#include "model/target.h"

namespace cxxtract {

Crossing variadicCrossing(const Operation& operation, const Target& target);

}  // namespace cxxtract
