// The abstract class `T.Subclass`, which Java extends.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// After members are bound, and before their classes are added.
void addSubclasses(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
