// The operations of fields and variables.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// `lvalue` reaches the field, where the plain `@self.name` would not.
void addField(PlanBuilder& builder, MemberScope& scope, const Field& field,
              std::string lvalue = "");
void addVariable(PlanBuilder& builder, MemberScope& scope, const Variable& variable);

/// `pi<double>` is `pi_double`.
std::string javaNameOf(const PlanBuilder& builder, const Variable& variable);

}  // namespace cxxtract
