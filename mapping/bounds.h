// Bounds that the receiver knows: of an index that C++ does not check, and of memory that it gives.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Annotates the method with each bound that the binder can find.
void addBounds(PlanBuilder& builder, const Form& form, const MemberScope& owner,
               JavaMethod& method);

/// Whether a pointer field looks like an array: by a count beside it, or by a name in the plural.
bool pointsAtMany(const Field& field);

/// Whether a method with no parameters gives its object's contents: `data()`, `getBuffer()`.
bool givesContents(const Operation& operation);

}  // namespace cxxtract
