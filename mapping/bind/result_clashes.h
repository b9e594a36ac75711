// Keeps a class valid Java when the method that reconciled its bases' results is skipped.
#pragma once

#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// Java refuses an interface that inherits `A get()` and `B get()`, unless it has an `AB get()`.
/// These stand in for such methods that are not bound, and throw. Call it once members are bound.
std::vector<JavaMethod> standInsFor(MemberScopes& scopes, const MemberScope& scope);

/// Whether the class has one, of its own or inherited, for a name and erasure.
bool hasStandIn(MemberScopes& scopes, const Record& record, const std::string& signature);

}  // namespace cxxtract
