#include "mapping/bind/forwarding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/bind/methods.h"
#include "mapping/bind/result_clashes.h"
#include "mapping/forms/member_names.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {
namespace {

bool supersedes(const Member& member, const Member& known) {
  const Record& owner = *member.scope->record;
  const Record& knownOwner = *known.scope->record;
  if (Hierarchy::isBaseOf(owner, knownOwner)) return false;
  return Hierarchy::isBaseOf(knownOwner, owner) ||
         !canOverride(known.group->form(), member.group->form());
}

}  // namespace

std::vector<const Member*> instanceMembers(MemberScopes& scopes, const Record& record) {
  std::vector<const Member*> members;
  std::unordered_map<std::string, size_t> places;
  std::set<std::string> repeated;
  for (const Record* ancestor : Hierarchy::ancestors(record)) {
    for (const Member* member : boundMembers(scopes.of(*ancestor))) {
      if (member->group->isStatic()) continue;
      const auto [place, isNew] = places.try_emplace(member->signature(), members.size());
      if (!isNew) repeated.insert(place->first);
      if (isNew) {
        members.push_back(member);
      } else if (supersedes(*member, *members[place->second])) {
        members[place->second] = member;
      }
    }
  }
  std::erase_if(members, [&](const Member* member) {
    return repeated.contains(member->signature()) &&
           hasStandIn(scopes, record, member->signature());
  });
  return members;
}

std::vector<std::string> argumentNames(const JavaMethod& method) {
  std::vector<std::string> names;
  names.reserve(method.parameters.size());
  for (const JavaParameter& parameter : method.parameters) names.push_back(parameter.name);
  return names;
}

JavaMethod forwarder(const JavaMethod& method, const std::string& callee) {
  JavaMethod forwarding = method;
  forwarding.modifiers = {Modifier::Public};
  forwarding.annotations.clear();
  for (JavaParameter& parameter : forwarding.parameters) parameter.annotations.clear();
  forwarding.body = fmt::format("{}{}({});", method.returnsValue() ? "return " : "", callee,
                                fmt::join(argumentNames(method), ", "));
  return forwarding;
}

JavaClass& addInternalClass(PlanBuilder& builder, const JavaClassName& name,
                            const std::string& what) {
  JavaClass& type = builder.classes.add(name);
  type.doc = {.comment = "/// Internal: " + what + '.', .isInternal = true};
  return type;
}

}  // namespace cxxtract
