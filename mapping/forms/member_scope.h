// The members of one Java type, on their way from operations to methods.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/form.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {

struct MemberScope;

/// Forms that Java cannot tell apart and need not: they differ in const, or in how they spell text.
struct Group {
  std::vector<Form> forms;       // the preferred one first
  std::string identity;          // equal for a method and its override
  std::optional<size_t> twinOf;  // the group of which this is the bytes twin

  [[nodiscard]] const Form& form() const { return forms.front(); }
  [[nodiscard]] const Operation& operation() const { return *form().operation; }
  [[nodiscard]] bool isStatic() const { return operation().receiver == nullptr; }
};

/// A group under its Java name.
struct Member {
  std::string name;
  const Group* group = nullptr;
  const MemberScope* scope = nullptr;
  const Member* origin = nullptr;    // the topmost inherited member whose name it took
  bool isLeftToOrigin = false;       // Java's inherited method already does all that this one would
  std::optional<JavaMethod> method;  // once it is bound

  [[nodiscard]] std::string signature() const { return name + group->form().erasure(); }
};

/// A class, an enum, or the Globals of a package.
struct MemberScope {
  const Record* record = nullptr;
  bool isEnum = false;  // the first parameter of each operation is Java's receiver
  JavaClassName name;
  std::string file;  // of most of its members

  std::vector<OperationPtr> operations;
  std::vector<const Variable*> constants;

  std::vector<Group> groups;
  std::deque<Member> members;
  /// The instance members, inherited ones too, by signature. There are several where bases that
  /// know nothing of each other bring the same one.
  std::map<std::string, std::vector<const Member*>> visible;

  void add(Operation operation);
};

class MemberScopes {
 public:
  explicit MemberScopes(PlanBuilder& builder) : builder_(&builder) {}

  MemberScope& of(const Record& record);
  MemberScope& of(const Enum& enumeration);
  /// The class around a declaration, or else the Globals of its package.
  MemberScope& around(const Declaration& declaration);

  [[nodiscard]] const MemberScope* find(const Declaration& type) const;
  [[nodiscard]] std::deque<MemberScope>& all() { return scopes_; }
  [[nodiscard]] const std::map<std::string, MemberScope*>& globals() const { return globals_; }

 private:
  MemberScope& ofType(const Declaration& type);

  PlanBuilder* builder_;
  std::deque<MemberScope> scopes_;
  std::unordered_map<const Declaration*, MemberScope*> types_;
  std::map<std::string, MemberScope*> globals_;
};

/// Makes the scope's groups from its operations, in the order in which they get their names, and
/// reports the operations that have no form.
void groupForms(PlanBuilder& builder, MemberScope& scope);

}  // namespace cxxtract
