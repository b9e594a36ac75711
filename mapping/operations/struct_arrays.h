// `new T[n]`, which no header declares.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Gives `createArray(length)` to the structs, and to the plain classes that are passed by pointer.
void addArrayConstructors(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
