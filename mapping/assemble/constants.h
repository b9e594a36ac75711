// Compile-time values, as Java's constants.
#pragma once

#include <vector>
#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// The scope's constants as `static final` fields, reported.
std::vector<JavaField> constantsOf(PlanBuilder& builder, const MemberScope& scope);

}  // namespace cxxtract
