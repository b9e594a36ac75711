// The Java interface of a C++ signature, which function pointers and std::function share.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include <memory>
#include "mapping/callbacks/upcalls.h"

namespace cxxtract {

struct Functional {
  JavaClassName name;
  Declaration declaration;  // stands for the signature, which has none
  Operation call;           // with no receiver or expression
  bool isVariadic = false;  // the last parameter of `call` is a va_list that stands for `...`
  UpcallForm upcall;
  /// A subinterface with bytes for narrow text, whose lambdas go wherever the others do.
  JavaClassName bytesName;
  std::optional<UpcallForm> bytesUpcall;

  /// The methods that tell the binder how C++ calls a lambda.
  [[nodiscard]] std::vector<JavaMethod> metadata() const;
  /// For a native function that Java cannot call through the interface.
  [[nodiscard]] JavaMethod refusedCall() const;
};

class Functionals {
 public:
  explicit Functionals(PlanBuilder& builder);
  Functionals(const Functionals&) = delete;
  Functionals& operator=(const Functionals&) = delete;

  /// Null if Java cannot implement a function of this type. Parameter names tell which is a length,
  /// so one type can have several.
  const Functional* find(const Type& function, std::vector<std::string> parameterNames);

  /// The interface that has a typedef's name, if it is or extends that of `functional`.
  [[nodiscard]] std::optional<JavaClassName> interfaceOf(const Alias& alias,
                                                         const Functional& functional) const;

  /// A hook with a va_list gets a static method that makes one of an address.
  void notePointerClass(const Functional& functional, const JavaClassName& pointer);

  /// Whether this is the type of a va_list in a Functional's call.
  [[nodiscard]] bool isGivenList(const Type& type) const { return &type == &list_; }

 private:
  struct Interface {
    JavaClassName name;
    JavaClassName bytesName;
    std::map<const Alias*, JavaClassName> aliases;
  };

  /// With no names for its interfaces.
  std::unique_ptr<Functional> describe(const Type& function, std::vector<std::string> names);
  std::unique_ptr<Functional> make(const Type& function, const std::vector<std::string>& names);
  JavaClassName nameFor(const Alias& alias);
  JavaClassName nameFor(const Type& function);
  std::vector<const Alias*> takeAliases(const Type& function, const Functional& functional);
  /// The first typedef names it. Any other is a subinterface, so that users can spell that too.
  Interface defineInterface(const Type& function, const Functional& functional);
  JavaClassName defineBytesInterface(const JavaClassName& base, const Functional& functional);

  PlanBuilder* builder_;
  Type list_;
  std::map<std::string, std::vector<const Alias*>> aliases_;
  std::set<const Alias*> onlyVariadic_;  // no declaration has their type, but `...` may take it
  std::map<std::string, std::vector<std::string>> firstNames_;
  std::map<std::string, std::unique_ptr<Functional>> functionals_;
  std::map<JavaClassName, JavaClassName> hookPointers_;  // by interface
  std::map<std::string, Interface> interfaces_;          // by the Java types as well
};

/// The form in which Java calls a native function through the same interface, if there is one.
std::optional<Form> matchingForm(PlanBuilder& builder, const Functional& functional,
                                 const Operation& call);

/// The function type of a function, of a pointer or reference to one, or of a wrapper that Java
/// sees as nothing but a function, such as std::function.
const Type* signatureOf(const Type& type);

/// Whether one of the library's functions has `...` or a va_list.
bool takesVariableArguments(const Api& api);

}  // namespace cxxtract
