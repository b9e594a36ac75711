// The operations of fields and variables, and the fields of constants.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addField(PlanBuilder& builder, MemberScope& scope, const Field& field);
void addVariable(PlanBuilder& builder, MemberScope& scope, const Variable& variable);

/// The scope's constants as `static final` fields, reported.
std::vector<JavaField> constantsOf(PlanBuilder& builder, const MemberScope& scope);

/// A literal of a Java primitive type.
JavaCode integerLiteral(std::int64_t value, const JavaCode& type);

}  // namespace cxxtract
