// Function pointers and function wrappers, as functional interfaces.
#pragma once

#include "mapping/callbacks/function_pointers.h"
#include "mapping/callbacks/functional_interfaces.h"

namespace cxxtract {

class CallbackFamily {
 public:
  explicit CallbackFamily(PlanBuilder& builder) : functionals_(builder), pointers_(builder) {}

  Family operator();

  /// Lists the function pointers that a lambda can become among variable arguments. Call it once
  /// the members are bound.
  void addVariadicCallbacks(PlanBuilder& builder);

 private:
  Crossing pointer(PlanBuilder& builder, const Type& type, const Functional& functional,
                   const TypeUse& use);

  Functionals functionals_;
  PointerClasses pointers_;
  std::map<JavaClassName, const PointerClasses::Pointer*> passable_;  // by interface
};

}  // namespace cxxtract
