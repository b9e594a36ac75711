// C++ calling Java: lambdas and subclasses.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

Family callbackFamily;

/// After members are bound, and before their classes are added.
void addSubclasses(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
