#include "mapping/bind/special_members.h"

#include <algorithm>

namespace cxxtract {
namespace {

using Kind = at::Special::Kind;

/// Whether it takes one object of the class, and leaves that as it is.
bool copiesFrom(const Form& form, const Record* record) {
  if (form.arguments.size() != 1 || form.parameterCount != 1) return false;
  const Crossing& source = form.arguments[0].crossing;
  const CppShape object = CppShape::Base::Object;
  return source.sort == Sort::Object &&
         form.operation->parameters[0].type->target().record == record &&
         (source.as == object || source.as == object.constIf(true).reference());
}

/// A parameter by value is moved where its copy does not compile.
bool moves(const JavaMethod& method) {
  const auto* as = findAnnotation<at::As>(method.parameters[0].annotations);
  return as != nullptr && as->shape == CppShape(CppShape::Base::Object).rvalueReference();
}

bool serves(const Member& member, Kind role) {
  const Function* function = member.group->operation().function;
  if (!member.method || member.group->twinOf || function == nullptr) return false;
  const bool isOfKind = role == Kind::Copy ? function->kind == Function::Kind::Constructor
                                           : function->operatorSymbol == "=";
  const auto copies = [&](const Form& form) { return copiesFrom(form, member.scope->record); };
  return isOfKind && std::ranges::any_of(member.group->forms, copies) && !moves(*member.method);
}

}  // namespace

void markSpecialMembers(MemberScope& scope) {
  for (const Kind role : {Kind::Copy, Kind::Assign}) {
    // A form that takes the class itself comes before one that takes what converts to it.
    const auto found = std::ranges::find_if(
        scope.members, [&](const Member& member) { return serves(member, role); });
    if (found != scope.members.end()) found->method->annotations.emplace_back(at::Special{role});
  }
  for (Member& member : scope.members) {
    if (!member.method || member.method->body) continue;
    if (member.group->twinOf) {
      member.method->annotations.emplace_back(at::Special{Kind::Bytes});
    } else if (member.group->operation().isDescription) {
      member.method->annotations.emplace_back(at::Special{Kind::Description});
    }
  }
}

}  // namespace cxxtract
