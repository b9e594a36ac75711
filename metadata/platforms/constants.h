// Prepares the constants and enumerators of several platforms for merging.
#pragma once

#include "metadata/platforms/platform_code.h"

namespace cxxtract {

/// Afterwards a field has one type, and every platform that has its class has it or inherits it.
/// One that a platform lacked throws there when it is used.
void reconcileConstants(Platforms& platforms, const PlatformCode& code);

}  // namespace cxxtract
