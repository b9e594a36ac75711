// Runs the stages in order.
#pragma once

#include "cli/options/options.h"

namespace cxxtract {

/// Throws UserError.
void bindHeaders(Options options);

}  // namespace cxxtract
