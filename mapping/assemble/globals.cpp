#include "mapping/assemble/globals.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "mapping/assemble/constants.h"
#include "mapping/bind/methods.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

// The first call to a function binds only the scope that it is in, however large the API.
constexpr size_t kMethodsInScope = 128;
// A class file has 65,535 constants. What does not fit is inherited from further classes.
constexpr size_t kMembersInClass = 32 * kMethodsInScope;

template <class T>
std::vector<T> part(const std::vector<T>& all, size_t from, size_t count) {
  const auto rest = std::span(all).subspan(std::min(from, all.size()));
  const auto wanted = rest.first(std::min(count, rest.size()));
  return {wanted.begin(), wanted.end()};
}

}  // namespace

void addGlobals(PlanBuilder& builder, const MemberScope& scope) {
  const std::vector<JavaField> constants = constantsOf(builder, scope);
  std::vector<JavaMethod> methods;
  for (const Member* member : boundMembers(scope))
    methods.push_back(member->method.value_or(JavaMethod{}));

  JavaClass* previous = nullptr;
  for (size_t start = 0; start < std::max(constants.size(), methods.size());
       start += kMembersInClass) {
    JavaClass& type = builder.classes.add(
        {scope.name.package,
         start == 0 ? scope.name.path : fmt::format("{}$From{}", scope.name.path, start)});
    type.modifiers.insert(previous == nullptr ? Modifier::Final : Modifier::Abstract);
    type.kind = JavaClass::Kind::Class;
    type.doc.notes = {"Free functions, variables and constants."};
    type.annotations = {at::NativeScope{builder.inputs.library()}};
    type.methods.push_back(
        {.modifiers = previous == nullptr ? Modifiers{Modifier::Private} : Modifiers{},
         .name = type.name.path,
         .body = ""});
    if (previous != nullptr) previous->extends = {type.name};
    previous = &type;

    type.fields = part(constants, start, kMembersInClass);
    for (JavaField& field : type.fields)
      field.modifiers = {Modifier::Public, Modifier::Static, Modifier::Final};
    for (size_t from = start; from < std::min(methods.size(), start + kMembersInClass);
         from += kMethodsInScope) {
      addStatics(builder, type, scope, part(methods, from, kMethodsInScope),
                 from == 0 ? "Statics$" : fmt::format("Statics${}", from / kMethodsInScope));
    }
  }
}

}  // namespace cxxtract
