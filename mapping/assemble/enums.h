// Enums as sealed interfaces, so that values with no enumerator survive.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addEnum(PlanBuilder& builder, MemberScopes& scopes, const Enum& enumeration);

}  // namespace cxxtract
