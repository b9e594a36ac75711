// What a Java method calls, in the words of a names file.
#pragma once

#include <set>
#include <string>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// The call: `Log::put(unsigned int) const`. A new version may change the result and the names of
/// the parameters, so those are left out.
std::string meaningOf(const MemberScope& scope, const Form& form);

/// That of the form which an object that is not const calls.
std::string meaningOf(const MemberScope& scope, const Group& group);

/// Of every call that the scope declares, whether or not Java can make it.
std::set<std::string> declaredMeanings(const MemberScope& scope);

/// Equal for the meanings that stand in for each other once one of them is gone: they differ in
/// const and references, in the defaults left out, in how they spell text, or in that one is a
/// member of `owner`.
std::string looseMeaning(std::string meaning, const Record* owner);

/// Where a later overload has merged into a group whose name is locked, lets the name go on calling
/// what it did. A form that would win over that one becomes a group of its own.
void separateLockedForms(const NameLedger& ledger, MemberScope& scope);

}  // namespace cxxtract
