// Keeps inferred specialisations from changing any call that Java could make without them.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

bool isInferred(const Group& group);

class EstablishedCalls {
 public:
  /// The scopes have their members, but for the inferred ones.
  EstablishedCalls(const Hierarchy& hierarchy, MemberScopes& scopes);

  /// A member that has this signature, or for some of whose calls javac would choose the group or
  /// find no best method, if the group had this name. Null if there is none.
  [[nodiscard]] const Group* rivalOf(const MemberScope& scope, const Group& group,
                                     const std::string& name) const;

 private:
  struct Method {
    const MemberScope* scope;
    const Group* group;
  };
  using Overloads = std::vector<const Form*>;

  [[nodiscard]] bool shareObjects(const Record& one, const Record& other) const;
  [[nodiscard]] bool shareValues(const Form& added, const Form& known, size_t index) const;
  [[nodiscard]] bool takesCalls(const Form& added, const Form& known, const Overloads& all) const;

  const Hierarchy* hierarchy_;
  std::unordered_map<std::string, std::vector<Method>> byName_;
};

}  // namespace cxxtract
