#include "mapping/forms/member_scope.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "mapping/forms/array_forms.h"
#include "mapping/forms/meanings.h"
#include "mapping/forms/operation_report.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// The same for types that are to merge.
std::string mergedType(const Type& type, const Crossing& crossing) {
  if (textCharacterOf(type) != nullptr)
    return "text " + textCharacterOf(type)->unqualified->display;
  const Type& target = *type.target().unqualified;
  if (crossing.sort != Sort::Object) {
    return crossing.sort == Sort::Value ? target.display : type.display;
  }
  const bool isCopied = !type.isIndirect() || type.is(Type::Kind::Reference);
  return target.display + (isCopied ? "" : type.is(Type::Kind::Pointer) ? "*" : "&&");
}

/// What keeps apart two declarations that get one name: `::f` and `lib::f` in the package `lib`,
/// or two that rules rename alike.
std::string sourceOf(const Operation& operation) {
  const Declaration* declaration = operation.declaration;
  if (operation.naming != Operation::Naming::Real || declaration == nullptr) return "";
  const std::string& code =
      operation.function != nullptr ? operation.function->callee : operation.expression;
  if (declaration->parent != nullptr || !code.starts_with("::")) return declaration->name;
  return code.substr(2, code.find_first_of("< ") - 2);
}

std::string identityOf(const Form& form) {
  const Operation& operation = *form.operation;
  std::string identity =
      fmt::format("{} {}{}", static_cast<int>(operation.naming), operation.name, form.erasure());
  if (operation.receiver == nullptr || operation.receiver->is(Type::Kind::RvalueReference)) {
    identity += operation.receiver == nullptr ? " static" : " &&";
  }
  for (const Argument& argument : form.arguments) {
    const Parameter* parameter = form.parameterOf(argument);
    if (parameter != nullptr) identity += ", " + mergedType(*parameter->type, argument.crossing);
  }
  if (operation.function != nullptr && operation.function->kind == Function::Kind::Conversion) {
    identity += " to " + mergedType(*operation.result, form.result);
  }
  if (operation.function != nullptr && operation.function->isInferred) identity += " inferred";
  return identity + " from " + sourceOf(operation);
}

/// Forms merge if they have the same identity, and results that differ at most in const or in how
/// they spell text.
auto keyOf(const std::string& identity, const Form& form) {
  const bool isText = textCharacterOf(*form.operation->result) != nullptr;
  return std::tuple(identity, form.result.java.qualified(),
                    isText ? CppShape() : form.result.as.withMutableBase());
}

int distanceOf(const Form& form) {
  int distance = 0;
  for (const Argument& argument : form.arguments) distance += argument.crossing.distance;
  const Function* function = form.operation->function;
  if (function != nullptr && function->kind == Function::Kind::Conversion) {
    distance += form.result.distance;
  }
  const Type* receiver = form.operation->receiver;
  return distance + (receiver != nullptr && receiver->is(Type::Kind::RvalueReference) ? 1 : 0);
}

auto rankOf(const Form& form) {
  const Operation& operation = *form.operation;
  const Function* function = operation.function;
  const bool isTemplate = function != nullptr && (!function->templateArguments.empty() ||
                                                  function->kind == Function::Kind::Macro);
  return std::tuple(function != nullptr && function->isInferred, form.style.takesArrays,
                    form.style.isConvenient, operation.naming, form.style.isAlternate,
                    function != nullptr && function->isTried, form.omitsDefaults(),
                    distanceOf(form), isTemplate, function != nullptr && function->isImplicit,
                    operation.kind == Operation::Kind::Write, constOperandsOf(form));
}

/// `f(x, y = 1)` is not what `f(x)` calls where there is an overload for just `x`.
bool isEclipsed(const Form& form, const Group& group) {
  return form.omitsDefaults() && std::ranges::any_of(group.forms, [&](const Form& other) {
           return !other.omitsDefaults() && constOperandsOf(other) == constOperandsOf(form);
         });
}

/// A class file has 65,535 constants, and a method takes about three. Reports what does not fit.
bool findRoom(PlanBuilder& builder, const MemberScope& scope, const Form& form) {
  constexpr size_t kMostMethods = 9000;
  // Constructors and operators come last, and a class is of little use without them.
  constexpr size_t kReserve = 1000;
  const Operation& operation = *form.operation;
  const size_t room = kMostMethods + (operation.naming == Operation::Naming::Real ? 0 : kReserve);
  if (scope.record == nullptr || scope.groups.size() < room) return true;
  const Skip skip{SkipReason::TooManyMembers,
                  fmt::format("A Java interface has room for {} methods. Bind an inline function "
                              "that uses this member.",
                              kMostMethods)};
  // Another form may bind the declaration, and then only this part is skipped.
  for (const bool isPartial : {false, true}) reportSkip(builder, operation, skip, isPartial);
  return false;
}

void addTwin(PlanBuilder& builder, MemberScope& scope, size_t index, bool isForText) {
  const Group& group = scope.groups[index];
  if (!findRoom(builder, scope, group.form())) return;
  Group twin{.identity = group.identity + (isForText ? " bytes" : " array"), .twinOf = index};
  for (const Form& form : group.forms) {
    FormStyle style = form.style;
    style.asBytes = isForText;
    style.givesBytes = !isForText || style.takesArrays;
    twin.forms.push_back(restyled(builder, form, style));
  }
  scope.groups.push_back(std::move(twin));
}

}  // namespace

void MemberScope::add(Operation operation) {
  operation.name = javaSpelling(operation.name);
  for (Parameter& parameter : operation.parameters) parameter.name = javaSpelling(parameter.name);
  operations.push_back(std::make_shared<const Operation>(std::move(operation)));
}

MemberScope& MemberScopes::ofType(const Declaration& type) {
  MemberScope*& scope = types_[&type];
  if (scope == nullptr) {
    scope = &scopes_.emplace_back();
    scope->name = builder_->names.of(type);
    scope->file = type.position.file;
  }
  return *scope;
}

MemberScope& MemberScopes::of(const Record& record) {
  MemberScope& scope = ofType(record);
  scope.record = &record;
  return scope;
}

MemberScope& MemberScopes::of(const Enum& enumeration) {
  MemberScope& scope = ofType(enumeration);
  scope.isEnum = true;
  return scope;
}

MemberScope& MemberScopes::around(const Declaration& declaration) {
  if (declaration.parent != nullptr && builder_->inputs.bindsMembersOf(*declaration.parent)) {
    return of(*declaration.parent);
  }
  const std::string package = builder_->names.packageOf(declaration.namespaces);
  MemberScope*& scope = globals_[package];
  if (scope == nullptr) {
    scope = &scopes_.emplace_back();
    scope->name = builder_->names.invent({package}, builder_->inputs.options.globalsName);
    scope->file = declaration.position.file;
  }
  return *scope;
}

const MemberScope* MemberScopes::find(const Declaration& type) const {
  const auto found = types_.find(&type);
  return found == types_.end() ? nullptr : found->second;
}

void groupForms(PlanBuilder& builder, MemberScope& scope) {
  std::vector<Form> forms;
  for (const OperationPtr& operation : scope.operations) {
    Forms made = formsOf(builder, operation);
    if (made.skip) reportSkip(builder, *operation, *made.skip, !made.forms.empty());
    std::ranges::move(made.forms, std::back_inserter(forms));
  }
  std::vector<std::pair<decltype(rankOf(forms[0])), size_t>> order;
  order.reserve(forms.size());
  for (size_t i = 0; i < forms.size(); ++i) order.emplace_back(rankOf(forms[i]), i);
  std::ranges::sort(order);

  std::map<decltype(keyOf("", forms[0])), size_t> byKey;
  for (const auto& [rank, index] : order) {
    Form& form = forms[index];
    std::string identity = identityOf(form);
    const auto key = keyOf(identity, form);
    if (!byKey.contains(key) && !findRoom(builder, scope, form)) continue;
    const auto [entry, isNew] = byKey.try_emplace(key, scope.groups.size());
    if (isNew) scope.groups.push_back({.identity = std::move(identity)});
    Group& group = scope.groups[entry->second];
    if (!isEclipsed(form, group)) group.forms.push_back(std::move(form));
  }
  separateLockedForms(builder.ledger, scope);
  for (size_t i = 0, count = scope.groups.size(); i < count; ++i) {
    if (needsTextTwin(scope.groups[i].form())) addTwin(builder, scope, i, /*isForText=*/true);
  }
  for (size_t i = 0; i < scope.groups.size() && !scope.groups[i].twinOf; ++i) {
    if (needsByteVectorTwin(scope.groups[i].form()))
      addTwin(builder, scope, i, /*isForText=*/false);
  }
}

}  // namespace cxxtract
