// Java classes that implement a bound interface by passing each call on to the binder's wrapper.
#pragma once

#include <string>
#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// The bound instance members that a class has or inherits, one for each signature.
std::vector<const Member*> instanceMembers(MemberScopes& scopes, const Record& record);

/// A public method with the same signature and no annotations, and `callee(arguments)` as its body.
JavaMethod forwarder(const JavaMethod& method, const std::string& callee);

std::vector<std::string> argumentNames(const JavaMethod& method);

/// Adds a class that users have no business with.
JavaClass& addInternalClass(PlanBuilder& builder, const JavaClassName& name,
                            const std::string& what);

}  // namespace cxxtract
