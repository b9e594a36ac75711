// Matches the method names of an earlier run with today's groups.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

struct EarlierMethod {
  const std::string* java;
  const Meaning* meaning;
  const MemberScope* scope;
  std::string name;
  std::string erasure;
  const Group* group = nullptr;  // none if its declaration is gone
};

class EarlierMethods {
 public:
  /// The scopes have their groups.
  EarlierMethods(const PlanBuilder& builder, MemberScopes& scopes);

  [[nodiscard]] const std::deque<EarlierMethod>& all() const { return all_; }

  /// Those that the group still has come first.
  [[nodiscard]] std::vector<std::string> namesOf(const Group& group) const;

  /// The earlier method whose callers would reach this group instead, if it had this name.
  [[nodiscard]] const EarlierMethod* rivalOf(const MemberScope& scope, const Group& group,
                                             const std::string& name) const;

 private:
  void findProtected(MemberScopes& scopes);
  void match(const PlanBuilder& builder, const MemberScope& scope);

  const PlanBuilder* builder_;
  /// By name, those of each Subclass that has the scope's members too.
  std::unordered_map<const MemberScope*, std::multimap<std::string, EarlierMethod>> protected_;
  std::deque<EarlierMethod> all_;
  std::unordered_map<const MemberScope*, std::multimap<std::string, const EarlierMethod*>> byName_;
  std::unordered_map<const Group*, std::vector<const EarlierMethod*>> byGroup_;
  /// The other scopes that share an earlier class with each, as its bases or as that class itself.
  std::unordered_map<const MemberScope*, std::map<JavaClassName, const MemberScope*>> relatives_;
};

/// Those of the scope's interface or of its Subclass, with no groups.
std::vector<EarlierMethod> earlierMethodsOf(const NameLedger& ledger, const JavaClassName& owner,
                                            const MemberScope& scope);

/// Whether a call does for an earlier method of a class, whichever of its bases declares each.
bool standsInFor(const std::string& meaning, const EarlierMethod& earlier);

/// Whether a form of this scope, under the same name, would take calls that were meant for another
/// declaration. It goes by the earlier method's line alone.
bool takesCallsOf(const PlanBuilder& builder, const MemberScope& scope, const Form& form,
                  const EarlierMethod& earlier);

/// Whether Java passes a value of the first argument's type for the second, and not the reverse.
bool isNarrower(const Form& form, const Form& other, size_t index);

/// Whether a group, of this scope, is what an earlier method now inherits or is overridden by.
bool continues(const MemberScope& scope, const Group& group, const EarlierMethod& earlier);

}  // namespace cxxtract
