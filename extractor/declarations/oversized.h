// Skips what is too large for a stub, a class file or the file system.
#pragma once

#include "model/api.h"

namespace cxxtract {

/// Whether it was too large to write out.
bool isElided(const Type& type);

Skip typeIsTooLarge();

/// Skips the declarations with such a type, or with too long a name.
void skipOversized(Api& api);

}  // namespace cxxtract
