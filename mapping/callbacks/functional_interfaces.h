// The Java interface of a C++ signature, which function pointers and std::function share.
#pragma once

#include <deque>
#include <map>
#include <string>

#include "mapping/callbacks/upcalls.h"

namespace cxxtract {

struct Functional {
  JavaClassName name;
  Declaration declaration;  // stands for the signature, which has none
  Operation call;           // with no receiver or expression
  UpcallForm upcall;

  /// The method that tells the binder how C++ calls a lambda.
  [[nodiscard]] JavaMethod metadata() const;
};

/// Null if Java cannot implement a function of this type.
const Functional* functionalOf(PlanBuilder& builder, const Type& function, const TypeUse& use);

/// The form in which Java calls a native function through the same interface, if there is one.
std::optional<Form> matchingForm(PlanBuilder& builder, const Functional& functional,
                                 const Operation& call);

/// The function type of a function, of a pointer or reference to one, or of a std::function.
const Type* signatureOf(const Type& type);

}  // namespace cxxtract
