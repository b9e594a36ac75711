// The target of a run, which is the machine that it runs on.
#pragma once

#include "model/target.h"

namespace cxxtract {

/// Throws UserError if there is no target for this machine.
Target hostTarget();

}  // namespace cxxtract
