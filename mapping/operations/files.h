// The functions of <stdio.h> that it takes to give a library a FILE*, as members of FILE.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Does nothing unless one of the library's functions or fields has a FILE*.
void addFileMembers(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
