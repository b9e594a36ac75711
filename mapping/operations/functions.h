// The operations of functions, methods, constructors and operators.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// The plain call, under the function's own name.
Operation callOf(PlanBuilder& builder, const Function& function);

/// Adds a public function's operations to the scope where Java will find them.
void addFunction(PlanBuilder& builder, MemberScopes& scopes, const Function& function);

/// `create(fields...)`, and for C `create()`.
void addAggregateConstructors(PlanBuilder& builder, MemberScope& scope);

/// Adds a call, and what follows from a reference result: `set` for `[]`, the `Ref` of a const
/// pair.
void addCall(PlanBuilder& builder, MemberScope& scope, Operation call);

}  // namespace cxxtract
