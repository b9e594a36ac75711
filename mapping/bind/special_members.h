// The methods that the binder has to find among a class's, whatever their names.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Gives @Special to the copy constructor, the copy assignment and the bytes twins. Call it once
/// the scope's members are bound.
void markSpecialMembers(MemberScope& scope);

}  // namespace cxxtract
