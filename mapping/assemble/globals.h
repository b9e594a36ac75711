// The class that holds a package's free functions, variables and constants.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addGlobals(PlanBuilder& builder, const MemberScope& scope);

}  // namespace cxxtract
