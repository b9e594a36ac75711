// A hash that agrees with a class's operator==.
#pragma once

#include <string>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// The C++ expression for `hashCode()` of an object of this class.
std::string hashCodeOf(const PlanBuilder& builder, const Record& record, const std::string& object);

}  // namespace cxxtract
