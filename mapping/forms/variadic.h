// C's `...`, as Java's variable arguments.
#pragma once

#include "mapping/forms/crossing.h"
#include "mapping/forms/operation.h"

namespace cxxtract {

Crossing variadicCrossing(const Operation& operation);

}  // namespace cxxtract
