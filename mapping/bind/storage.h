// How large the objects of a class are, and how they are freed.
#pragma once

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// As much of @NativeClass as says how large an object is and how it is freed. The pieces that it
/// names are put in the plan.
at::NativeClass storageOf(PlanBuilder& builder, const Record& record);

}  // namespace cxxtract
