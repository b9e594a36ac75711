// The standard library's types, as Java's own.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

Family standardFamily;

/// Before members are named: `iterator()` for ranges, and accessors for bases that Java cannot
/// extend.
void addStandardMembers(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
