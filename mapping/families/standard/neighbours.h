// The members of classes that are not the library's own.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addNeighbourFunction(PlanBuilder& builder, MemberScopes& scopes, const Function& function);

/// What C++ does to a standard class through templates and free functions, such as `any_cast`.
void addStandardExtras(PlanBuilder& builder, MemberScopes& scopes);

/// Makes a future whose calls are all bound one of Java's.
void addFutureInterface(const MemberScope& scope, JavaClass& type);

}  // namespace cxxtract
