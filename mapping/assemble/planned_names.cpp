#include "mapping/assemble/planned_names.h"

#include <algorithm>
#include <set>

#include "mapping/forms/meanings.h"

namespace cxxtract {
namespace {

/// The packages and classes that users see.
std::set<std::string> ownersAmong(const std::vector<JavaClass>& classes) {
  std::set<std::string> owners;
  for (const JavaClass& type : classes) {
    const std::string& package = type.name.package;
    if (type.doc.isInternal || package.ends_with('$')) continue;
    owners.insert(type.name.qualified());
    for (size_t end = package.size(); end != std::string::npos; end = package.rfind('.', end - 1)) {
      owners.insert(package.substr(0, end));
    }
  }
  return owners;
}

class NameLister {
 public:
  NameLister(const NameLedger& ledger, const EarlierMethods& earlierMethods)
      : ledger_(&ledger), earlierMethods_(&earlierMethods) {}

  void addTypeOrField(const std::string& java, const Meaning& meaning) {
    names_.all.emplace(java, meaning);
  }

  void addMethods(const MemberScope& scope) {
    const bool hasSeveralBases =
        scope.record != nullptr && Hierarchy::supers(*scope.record).size() > 1;
    for (const Member& member : scope.members) {
      // A skipped override that unites two bases is still a method, which throws.
      if (!member.method && !(hasSeveralBases && member.origin != nullptr)) continue;
      const std::string meaning = meaningOf(scope, *member.group);
      names_.all.emplace(memberKey(scope.name, member.signature()), Meaning{meaning});
      if (const auto* rival = earlierMethods_->rivalOf(scope, *member.group, member.name)) {
        changes_.try_emplace(*rival->java, NameChange{*rival->java, rival->meaning->cpp, meaning});
      }
    }
    // Which base such a name calls depends on the order of the bases.
    for (const auto& [signature, members] : scope.visible) {
      const Member& first = *members.front();
      if (!hasSeveralBases || members.size() < 2 || !first.method) continue;
      names_.all.emplace(memberKey(scope.name, signature),
                         Meaning{meaningOf(*first.scope, *first.group)});
    }
  }

  PlannedNames compare() {
    const std::set<std::string_view> continued = continuedMethods();
    for (const auto& [java, was] : ledger_->earlier()) {
      if (continued.contains(java)) continue;
      if (const auto now = names_.all.find(java); now != names_.all.end()) {
        if (now->second.cpp != was.cpp)
          changes_.try_emplace(java, NameChange{java, was.cpp, now->second.cpp});
      } else if (ledger_->isLocked()) {
        names_.all.emplace(java, Meaning{was.cpp, true});
        if (!was.isRemoved) names_.removed.push_back(java);
      }
    }
    for (auto& [java, change] : changes_) names_.changed.push_back(std::move(change));
    return std::move(names_);
  }

 private:
  /// The earlier methods that still make the same call, whichever class now declares it.
  [[nodiscard]] std::set<std::string_view> continuedMethods() const {
    std::set<std::string_view> continued;
    for (const EarlierMethod& earlier : earlierMethods_->all()) {
      const std::string signature = earlier.name + earlier.erasure;
      const auto isSuccessor = [&](const Member& member) {
        return member.method && member.name == earlier.name &&
               (member.group == earlier.group ||
                (member.signature() == signature && isInheritedAsBefore(member, earlier)));
      };
      const auto inherited = earlier.scope->visible.find(signature);
      if (inherited != earlier.scope->visible.end()
              ? isSuccessor(*inherited->second.front())
              : earlier.group != nullptr && isStillBound(earlier)) {
        continued.insert(*earlier.java);
      }
    }
    return continued;
  }

  [[nodiscard]] bool isStillBound(const EarlierMethod& earlier) const {
    const auto now = names_.all.find(*earlier.java);
    return now != names_.all.end() && now->second.cpp == meaningOf(*earlier.scope, *earlier.group);
  }

  static bool isInheritedAsBefore(const Member& member, const EarlierMethod& earlier) {
    return earlier.group == nullptr &&
           (meaningOf(*member.scope, *member.group) == earlier.meaning->cpp ||
            continues(*member.scope, *member.group, earlier));
  }

  const NameLedger* ledger_;
  const EarlierMethods* earlierMethods_;
  PlannedNames names_;
  std::map<std::string, NameChange> changes_;
};

}  // namespace

PlannedNames listNames(const NameLedger& ledger, MemberScopes& scopes,
                       const EarlierMethods& earlierMethods,
                       const std::vector<JavaClass>& classes) {
  const std::set<std::string> owners = ownersAmong(classes);
  NameLister lister(ledger, earlierMethods);
  for (const auto& [java, meaning] : ledger.given()) {
    if (owners.contains(java.substr(0, java.find(kMemberMark))))
      lister.addTypeOrField(java, meaning);
  }
  for (const MemberScope& scope : scopes.all()) {
    if (owners.contains(scope.name.qualified())) lister.addMethods(scope);
  }
  return lister.compare();
}

}  // namespace cxxtract
