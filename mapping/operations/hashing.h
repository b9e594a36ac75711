// A hash that agrees with a class's operator==.
#pragma once

#include <string>

#include "mapping/names/derived_types.h"

namespace cxxtract {

/// The C++ expression for `hashCode()` of an object of this class.
std::string hashCodeOf(const DerivedTypes& types, const Record& record, const std::string& object);

}  // namespace cxxtract
