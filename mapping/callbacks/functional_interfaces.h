// The Java interface of a C++ signature, which function pointers and std::function share.
#pragma once

#include <deque>
#include <map>
#include <string>

#include <memory>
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

class Functionals {
 public:
  explicit Functionals(PlanBuilder& builder);

  /// Null if Java cannot implement a function of this type. Parameter names tell which is a length,
  /// so one type can have several.
  const Functional* find(const Type& function, const TypeUse& use);

 private:
  std::unique_ptr<Functional> make(const Type& function, const std::vector<std::string>& names);
  JavaClassName nameFor(const Alias& alias);
  JavaClassName nameFor(const Type& function);
  /// The first typedef names it. Any other is a subinterface, so that users can spell that too.
  JavaClassName defineInterface(const Type& function, JavaMethod method);

  PlanBuilder* builder_;
  std::map<std::string, std::vector<const Alias*>> aliases_;
  std::map<std::string, std::vector<std::string>> firstNames_;
  std::map<std::string, std::unique_ptr<Functional>> functionals_;
  std::map<std::string, JavaClassName> interfaces_;
};

/// The form in which Java calls a native function through the same interface, if there is one.
std::optional<Form> matchingForm(PlanBuilder& builder, const Functional& functional,
                                 const Operation& call);

/// The function type of a function, of a pointer or reference to one, or of a std::function.
const Type* signatureOf(const Type& type);

}  // namespace cxxtract
