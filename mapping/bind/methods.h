// Turns named members into annotated Java methods.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

/// The method for the first of these merged forms that can be linked, with its pieces put in the
/// plan and every form reported. `owner` gives the class and its usual header.
std::optional<JavaMethod> bindForms(PlanBuilder& builder, const std::vector<Form>& forms,
                                    const std::string& name, const MemberScope& owner);

/// Sets each member's `method`.
void bindMembers(PlanBuilder& builder, MemberScope& scope);

/// The scope's bound methods, in the order of the header.
std::vector<const Member*> boundMembers(const MemberScope& scope);

/// Adds static methods to a class. Each forwards to a nested scope, which this adds and returns.
JavaClassName addStatics(PlanBuilder& builder, JavaClass& owner, const MemberScope& scope,
                         const std::vector<JavaMethod>& methods,
                         const std::string& nestedName = "Statics$");

/// Java's names for a form's arguments.
std::vector<std::string> parameterNames(const PlanBuilder& builder, const Form& form);

JavaDoc docOf(const Declaration& declaration);
std::string fileNameOf(const std::string& path);

}  // namespace cxxtract
