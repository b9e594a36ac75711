// Function pointers and std::function, as functional interfaces.
#pragma once

#include "mapping/callbacks/function_pointers.h"
#include "mapping/callbacks/functional_interfaces.h"

namespace cxxtract {

class CallbackFamily {
 public:
  explicit CallbackFamily(PlanBuilder& builder) : functionals_(builder), pointers_(builder) {}

  Family operator();

 private:
  Functionals functionals_;
  PointerClasses pointers_;
};

}  // namespace cxxtract
