// Where platforms differ in the width of an integer, Java gets the widest on all.
#pragma once

#include "metadata/platforms/versions.h"

namespace cxxtract {

/// A widened parameter or result says in @As what C++ has, so the binder checks its range.
void widenIntegers(Platforms& platforms);

}  // namespace cxxtract
