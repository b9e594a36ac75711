// The C++ class behind a Java subclass, and the internal interface through which Java makes one.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "mapping/callbacks/overrides.h"
#include "mapping/callbacks/virtuals.h"

namespace cxxtract {

/// A virtual method of one class. Its place in the list is its number.
struct VirtualSlot {
  Virtual method;
  const Record* home = nullptr;
  const Overridable* java = nullptr;

  [[nodiscard]] bool isOverridable() const { return !java->forms.empty(); }
};

struct DirectorClass {
  at::NativeClass annotation;
  std::vector<JavaMethod> constructors;  // each named `create`
  JavaMethod attach;
};

/// The constructors that a derived class can call.
std::vector<const Function*> constructorsFor(const Record& record);

/// Puts its pieces in the plan, and reports the constructors of an abstract class as those of
/// `subclass`. `name` is that of the interface.
std::variant<DirectorClass, Skip> makeDirector(PlanBuilder& builder, const Record& record,
                                               const std::vector<VirtualSlot>& slots,
                                               const JavaClassName& subclass,
                                               const JavaClassName& name);

}  // namespace cxxtract
