// Classes derived from std::exception, as Java's exception classes.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

bool isExceptionClass(const PlanBuilder& builder, const Record& record);

/// Makes an exception class of the interface that `type` is so far. Its instance methods and its
/// annotations go to a nested interface, to which the class forwards.
void makeExceptionClass(PlanBuilder& builder, MemberScopes& scopes, const Record& record,
                        JavaClass& type);

}  // namespace cxxtract
