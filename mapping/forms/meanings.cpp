#include "mapping/forms/meanings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "model/text.h"

namespace cxxtract {
namespace {

constexpr std::string_view kDefaults = ", with defaults for ";

std::string calleeOf(const MemberScope& scope, const Operation& operation) {
  if (operation.declaration == nullptr) {
    return scope.record == nullptr ? operation.name : scope.record->qualifiedName;
  }
  std::vector<std::string> arguments;
  if (operation.function != nullptr) {
    for (const TemplateArgument& argument : operation.function->templateArguments) {
      if (argument.isDefault) continue;
      arguments.push_back(argument.type != nullptr ? argument.type->display : argument.value);
    }
  }
  const std::string& name = operation.declaration->qualifiedName;
  return arguments.empty() ? name : fmt::format("{}<{}>", name, fmt::join(arguments, ", "));
}

std::string typesOf(std::span<const Parameter> parameters) {
  std::vector<std::string> types;
  for (const Parameter& parameter : parameters) types.push_back(parameter.type->display);
  return fmt::format("({})", fmt::join(types, ", "));
}

const Form& mainFormOf(const Group& group) {
  return *std::ranges::min_element(group.forms, {}, constOperandsOf);
}

std::string meaningOf(const MemberScope& scope, const Operation& operation, size_t passed,
                      bool asBytes) {
  const std::span parameters(operation.parameters);
  const bool isRead = operation.kind == Operation::Kind::Read;
  std::string meaning = calleeOf(scope, operation);
  if (operation.kind == Operation::Kind::Write) meaning += " = ";
  if (!isRead) meaning += typesOf(parameters.first(passed));
  if (const Type* receiver = operation.receiver) {
    if (receiver->inner->isConst && !isRead) meaning += " const";
    if (receiver->is(Type::Kind::RvalueReference)) meaning += " &&";
  }
  // One declaration can give several methods, such as `eq` and `ne`.
  if (operation.naming != Operation::Naming::Real && operation.name != "create") {
    meaning += ", as " + operation.name;
  }
  if (asBytes) meaning += ", in bytes";
  if (passed < parameters.size()) {
    meaning += fmt::format("{}{}", kDefaults, typesOf(parameters.subspan(passed)));
  }
  return meaning;
}

}  // namespace

std::set<std::string> declaredMeanings(const MemberScope& scope) {
  std::set<std::string> meanings;
  for (const OperationPtr& operation : scope.operations) {
    for (size_t passed = operation->parameters.size();; --passed) {
      for (const bool asBytes : {false, true})
        meanings.insert(meaningOf(scope, *operation, passed, asBytes));
      if (passed == 0 || operation->parameters[passed - 1].defaultArgument.empty()) break;
    }
  }
  return meanings;
}

std::string meaningOf(const MemberScope& scope, const Form& form) {
  return meaningOf(scope, *form.operation, form.parameterCount,
                   form.style.asBytes || form.style.givesBytes);
}

std::string meaningOf(const MemberScope& scope, const Group& group) {
  return meaningOf(scope, mainFormOf(group));
}

std::string looseMeaning(std::string meaning, const Record* owner) {
  meaning.erase(std::min(meaning.find(kDefaults), meaning.size()));
  if (owner != nullptr && meaning.starts_with(owner->qualifiedName + "::")) {
    meaning.erase(0, owner->qualifiedName.size() + 2);
  }
  for (const char* text : {"std::string_view", "const char *"}) {
    meaning = replaced(std::move(meaning), text, "std::string");
  }
  for (const char* mark : {"const ", " const", " &"})
    meaning = replaced(std::move(meaning), mark, "");
  return meaning;
}

void separateLockedForms(const NameLedger& ledger, MemberScope& scope) {
  if (!ledger.isLocked()) return;
  std::set<std::string> locked;
  for (const auto& [java, meaning] : ledger.earlierMembersOf(scope.name)) {
    if (!meaning.isRemoved && java.ends_with(')')) {
      locked.insert(java.substr(java.find('(')) + meaning.cpp);
    }
  }
  for (size_t i = 0; i < scope.groups.size() && !locked.empty(); ++i) {
    std::vector<Form>& forms = scope.groups[i].forms;
    if (forms.size() < 2) continue;
    auto kept = forms.end();
    for (auto form = forms.begin(); form != forms.end(); ++form) {
      if (locked.contains(form->erasure() + meaningOf(scope, *form)) &&
          (kept == forms.end() || constOperandsOf(*form) > constOperandsOf(*kept))) {
        kept = form;
      }
    }
    if (kept == forms.end() || &*kept == &mainFormOf(scope.groups[i])) continue;
    std::rotate(forms.begin(), kept, kept + 1);
    const auto winners =
        std::ranges::stable_partition(forms, [least = constOperandsOf(forms[0])](const Form& form) {
          return constOperandsOf(form) >= least;
        });
    if (winners.empty()) continue;
    Group later{.forms = {winners.begin(), winners.end()}, .identity = scope.groups[i].identity};
    forms.erase(winners.begin(), winners.end());
    scope.groups.push_back(std::move(later));
  }
}

}  // namespace cxxtract
