// How Java overrides one virtual method. All classes that inherit the method share this.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapping/callbacks/inner_members.h"
#include "mapping/callbacks/upcalls.h"

namespace cxxtract {

/// One of the Java methods that stand for it.
struct OverrideForm {
  Form form;  // of the direct call
  UpcallForm upcall;
};

struct Overridable {
  OperationPtr call;
  std::vector<OverrideForm> forms;  // the one that users would try comes first
  /// Why Java cannot override it; or, with forms, why C++ has nothing to fall back on.
  std::optional<Skip> failure;
  /// The compiler has yet to judge its parts. One bad override must not fail a whole class, so no
  /// class is written until it has.
  bool isPending = false;
};

class Overrides {
 public:
  Overrides(PlanBuilder& builder, InnerMembers& inner) : builder_(&builder), inner_(&inner) {}

  const Overridable& of(const Record& home, const Function& function);

 private:
  void addForms(Overridable& method);
  void judge(Overridable& method);
  std::optional<Skip> verdictOn(const std::vector<std::string>& pieces, Overridable& method);

  PlanBuilder* builder_;
  InnerMembers* inner_;
  std::map<std::pair<const Record*, const Function*>, Overridable> known_;
};

}  // namespace cxxtract
