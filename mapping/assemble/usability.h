// Whether what is bound is of any use: Java must obtain each argument, and use the result.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Says in the report what is not usable, and lists the classes that are left with no members.
void judgeUsability(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
