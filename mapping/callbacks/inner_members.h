// What only a subclass may call: a base's own implementation of a virtual method, and protected
// members. Each class has them in one nested interface, which all subclasses below it share.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/member_scope.h"

namespace cxxtract {

class InnerMembers {
 public:
  explicit InnerMembers(PlanBuilder& builder) : builder_(&builder) {}

  /// Calls a function without looking for overrides, whatever its access. `home` is a bound class
  /// that has or inherits it.
  const OperationPtr& directCall(const Record& home, const Function& function);

  /// The protected members of a class that are not virtual.
  const std::vector<Group>& protectedGroups(const Record& home);

  /// The method of the class's inner interface for a form, which it adds if need be. Null if it
  /// does not compile or link.
  const JavaMethod* bind(const Record& home, const Form& form);

  /// None until something is bound there.
  [[nodiscard]] std::optional<JavaClassName> interfaceOf(const Record& home) const;

 private:
  struct Home {
    JavaClass* type = nullptr;
    std::map<const Function*, OperationPtr> calls;
    std::optional<MemberScope> protectedScope;
    std::map<std::pair<const Operation*, std::string>, std::optional<JavaMethod>> methods;
  };

  Operation accessed(const Record& home, const Function& function);
  void reachThrough(const Record& home, const std::string& member, Operation& operation);

  PlanBuilder* builder_;
  std::map<const Record*, Home> homes_;
};

/// The call of a virtual method that a subclass makes to leave it to its base, with arguments
/// `a0`, `a1` ... It may add to the declarations that it needs.
std::string fallbackCall(PlanBuilder& builder, const Operation& call,
                         std::vector<std::string>& needs);

}  // namespace cxxtract
