// `nameRef()`: the address of a library's function, for where the library takes such a pointer.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

void addFunctionAddresses(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
