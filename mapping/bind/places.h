// Where a result ends, when the result itself cannot tell: an element that its container may
// destroy, an iterator that may be at the end, a list of pointers with no length.
#pragma once

#include "mapping/forms/form.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// Adds the annotations for those checks to a method that has its lifetimes and lengths.
void addPlaceChecks(PlanBuilder& builder, const Form& form, JavaMethod& method);

}  // namespace cxxtract
