// Calls that C++ resolves, and that Java would find ambiguous among overloads with `…Like` types.
#pragma once

#include "mapping/families/conversions.h"
#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// For each such call, adds a copy of the group that C++ picks, which takes just those classes.
void breakConversionTies(PlanBuilder& builder, ConversionFamily& conversions, MemberScope& scope);

}  // namespace cxxtract
