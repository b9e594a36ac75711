// Names the methods that only a Subclass has, and keeps those that are locked.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "mapping/forms/earlier_methods.h"

namespace cxxtract {

struct ProtectedMethod {
  enum class Standing : std::uint8_t {
    First,     // of those with its wish and signature
    Overload,  // a later one of the same class, which gets a longer name
    Hidden,    // by that of a derived class, or not needed; it has a name only if one is locked
  };

  std::string wish;
  const Form* form;
  Standing standing = Standing::First;
  std::string name;  // empty for one that is left out
};

class ProtectedNames {
 public:
  /// `scope` is of the class that `subclass` derives from. `taken` has the public signatures.
  ProtectedNames(PlanBuilder& builder, const MemberScopes& scopes, const MemberScope& scope,
                 JavaClassName subclass, std::set<std::string> taken);

  void assign(std::vector<ProtectedMethod>& methods);

  /// Puts one that is bound in the names file.
  void record(const ProtectedMethod& method);

 private:
  void findSuccessors(std::vector<ProtectedMethod>& methods);
  [[nodiscard]] bool hasRival(const Form& form, const std::string& name) const;
  std::string freeName(const ProtectedMethod& method);

  PlanBuilder* builder_;
  const MemberScope* scope_;
  JavaClassName subclass_;
  std::set<std::string> taken_;
  std::vector<EarlierMethod> own_;
  std::multimap<std::string, EarlierMethod> locked_;  // by name: those, and the public ones
  std::map<const ProtectedMethod*, const EarlierMethod*> predecessors_;
};

}  // namespace cxxtract
