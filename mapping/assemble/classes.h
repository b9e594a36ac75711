// Classes, structs and unions as interfaces.
#pragma once

#include "mapping/assemble/class_list.h"
#include "mapping/families/conversions.h"
#include "mapping/forms/member_scope.h"

namespace cxxtract {

class ClassAssembler {
 public:
  explicit ClassAssembler(ConversionFamily& conversions) : conversions_(&conversions) {}

  /// With its members, or as an opaque handle if they are not bound.
  void add(PlanBuilder& builder, MemberScopes& scopes, const Record& record);

 private:
  ConversionFamily* conversions_;
  /// The list from which the binder picks the class for what was thrown.
  ClassList<at::ExceptionClasses> exceptions_{"Exceptions$", "the exception classes"};
  /// An imported class cannot list what this binding derives from it, so the binder looks here.
  ClassList<at::Contents> foreignDerived_{"Derived$",
                                          "the classes whose bases are another library's"};
};

}  // namespace cxxtract
