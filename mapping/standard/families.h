// The families of the standard library. Each is asked about any type that is, or leads to, a
// standard class.
#pragma once

#include "mapping/scope.h"

namespace cxxtract {

Family stringFamily;

}  // namespace cxxtract
