// The families of the standard library. But for the last, each is asked only about a type that
// is, or leads to, a standard class.
#pragma once

#include "mapping/forms/member_scope.h"

namespace cxxtract {

Family stringFamily;
Family numberVectorFamily;
Family containerFamily;
Family spanFamily;
Family compositeFamily;
Family valueFamily;
Family streamFamily;
Family cursorFamily;
Family vaListFamily;

/// Gives `iterator()` and `stream()` to the classes that have begin() and end().
void addIterators(PlanBuilder& builder, MemberScopes& scopes);

/// Lets Java compare, read and advance the standard iterators that functions return.
void addIteratorMembers(PlanBuilder& builder, MemberScopes& scopes);

}  // namespace cxxtract
