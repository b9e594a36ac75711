// How large the objects of a class are, and how they are freed.
#pragma once

#include <vector>
#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// The elements of @NativeClass that say how large an object is and how it is freed. The pieces
/// that they name are put in the plan.
std::vector<JavaCode> storageElements(PlanBuilder& builder, const Record& record);

}  // namespace cxxtract
