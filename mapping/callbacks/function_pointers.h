// For each signature, an internal class whose objects are native functions, at their addresses.
#pragma once

#include <map>
#include <string>
#include <vector>
#include "mapping/callbacks/functional_interfaces.h"

namespace cxxtract {

class PointerClasses {
 public:
  struct Pointer {
    JavaClassName name;
    std::vector<std::string> dependencies;
  };

  explicit PointerClasses(PlanBuilder& builder);

  const Pointer& find(const Functional& functional, const Type& function);

 private:
  Form thunkForm(const Functional& functional);
  void addPointerClass(const Pointer& pointer, const Functional& functional, const Type& function,
                       const Form& thunk);

  PlanBuilder* builder_;
  Record* code_;
  std::map<std::string, Pointer> pointers_;
};

}  // namespace cxxtract
