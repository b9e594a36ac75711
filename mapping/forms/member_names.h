// Gives every group of every scope its Java name.
#pragma once

#include "mapping/forms/earlier_methods.h"
#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// What tells an overload from the one that has its name, or had it. That one may be null.
std::string overloadSuffix(const Form& form, const Group* holder);

/// Fills `members` and `visible`. It looks at no fact, so a skip renames nothing.
void nameMembers(PlanBuilder& builder, MemberScopes& scopes, const EarlierMethods& earlier);

/// Whether Java gives every object a method of this name and erasure, such as `wait(long)`.
bool isObjectMethod(const std::string& signature);

bool isVirtual(const Form& form);

/// Whether Java lets a method of the first form override one of the second, given the same name.
bool canOverride(const Form& own, const Form& inherited);

}  // namespace cxxtract
