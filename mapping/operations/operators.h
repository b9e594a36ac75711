// Operators and conversions as named methods, and the methods of Object that follow from them.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addOperator(PlanBuilder& builder, MemberScopes& scopes, const Function& function);

/// Once every operator is in its scope: equals, hashCode, compareTo and toBoolean.
void addObjectMethods(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
