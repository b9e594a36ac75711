// The Java types of a binding, from scopes whose members are bound.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// With its members, or as an opaque handle if the context does not bind them.
void addClass(PlanBuilder& builder, MemberScopes& scopes, const Record& record);
void addEnum(PlanBuilder& builder, MemberScopes& scopes, const Enum& enumeration);
void addGlobals(PlanBuilder& builder, const MemberScope& scope);

/// The elements of @NativeClass that say how large an object is and how it is freed. The pieces
/// that they name are put in the plan.
std::vector<JavaCode> storageElements(PlanBuilder& builder, const Record& record);

}  // namespace cxxtract
