#include "mapping/callbacks/protected_names.h"

#include <algorithm>

#include "mapping/forms/meanings.h"
#include "mapping/forms/member_names.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

using Standing = ProtectedMethod::Standing;

ProtectedNames::ProtectedNames(PlanBuilder& builder, const MemberScopes& scopes,
                               const MemberScope& scope, JavaClassName subclass,
                               std::set<std::string> taken)
    : builder_(&builder),
      scope_(&scope),
      subclass_(std::move(subclass)),
      taken_(std::move(taken)),
      own_(earlierMethodsOf(builder.ledger, subclass_, scope)) {
  if (!builder.ledger.isLocked()) return;
  for (const EarlierMethod& method : own_) locked_.emplace(method.name, method);
  for (const Record* base : Hierarchy::ancestors(*scope.record)) {
    const MemberScope* owner = scopes.find(*base);
    if (owner == nullptr) continue;
    for (const EarlierMethod& method : earlierMethodsOf(builder.ledger, owner->name, scope)) {
      locked_.emplace(method.name, method);
    }
  }
}

void ProtectedNames::findSuccessors(std::vector<ProtectedMethod>& methods) {
  std::multimap<std::string, ProtectedMethod*> byErasure;
  for (ProtectedMethod& method : methods) byErasure.emplace(method.form->erasure(), &method);
  std::set<const EarlierMethod*> matched;
  for (const bool isExact : {true, false}) {
    for (const EarlierMethod& earlier : own_) {
      for (auto [each, end] = byErasure.equal_range(earlier.erasure);
           each != end && !matched.contains(&earlier); ++each) {
        const ProtectedMethod& method = *each->second;
        // A rule that renames it changes the wish, and wins.
        if (!(earlier.name + '_').starts_with(method.wish + '_')) continue;
        const std::string meaning = meaningOf(*scope_, *method.form);
        if ((isExact ? meaning == earlier.meaning->cpp : standsInFor(meaning, earlier)) &&
            predecessors_.emplace(&method, &earlier).second) {
          matched.insert(&earlier);
        }
      }
    }
  }
  // One that has become public is still there to call.
  for (const EarlierMethod& earlier : own_) {
    const auto visible = scope_->visible.find(earlier.name + earlier.erasure);
    if (visible == scope_->visible.end() || !visible->second.front()->method) continue;
    const Member& member = *visible->second.front();
    const std::string meaning = meaningOf(*member.scope, *member.group);
    const bool isSame = !matched.contains(&earlier) && standsInFor(meaning, earlier);
    builder_->ledger.give(*earlier.java, isSame ? earlier.meaning->cpp : meaning);
  }
}

void ProtectedNames::assign(std::vector<ProtectedMethod>& methods) {
  if (!own_.empty()) findSuccessors(methods);
  for (ProtectedMethod& method : methods) {
    const auto earlier = predecessors_.find(&method);
    if (builder_->ledger.isLocked() && earlier != predecessors_.end() &&
        taken_.insert(earlier->second->name + earlier->second->erasure).second) {
      method.name = earlier->second->name;
    }
  }
  for (const Standing standing : {Standing::First, Standing::Overload}) {
    for (ProtectedMethod& method : methods) {
      if (method.standing == standing && method.name.empty()) method.name = freeName(method);
    }
  }
}

bool ProtectedNames::hasRival(const Form& form, const std::string& name) const {
  const auto [first, last] = locked_.equal_range(name);
  return std::any_of(first, last, [&](const auto& line) {
    return takesCallsOf(*builder_, *scope_, form, line.second);
  });
}

std::string ProtectedNames::freeName(const ProtectedMethod& method) {
  const Form& form = *method.form;
  const std::string erasure = form.erasure();
  std::string name = method.wish;
  if (method.standing == Standing::Overload || hasRival(form, name)) {
    name += overloadSuffix(form, nullptr);
  }
  while (isJavaKeyword(name) || isObjectMethod(name + erasure) || name + erasure == "close()" ||
         hasRival(form, name) || !taken_.insert(name + erasure).second) {
    name += '_';
  }
  return name;
}

void ProtectedNames::record(const ProtectedMethod& method) {
  const auto earlier = predecessors_.find(&method);
  const bool continues = earlier != predecessors_.end() && earlier->second->name == method.name;
  builder_->ledger.give(
      memberKey(subclass_, method.name + method.form->erasure()),
      continues ? earlier->second->meaning->cpp : meaningOf(*scope_, *method.form));
}

}  // namespace cxxtract
