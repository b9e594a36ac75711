// An operation with one Java signature.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "mapping/forms/crossing.h"
#include "mapping/forms/operation.h"
#include "model/contract.h"

namespace cxxtract {

struct Argument {
  Crossing crossing;
  size_t index = 0;       // of the operation's parameter; past the last for C's `...`
  bool givesEnd = false;  // text that is also the end of the range, for the parameter after it
};

struct Form {
  OperationPtr operation;
  size_t parameterCount = 0;  // the rest take their defaults
  FormStyle style;
  DeclaredContract declared;
  std::vector<Argument> arguments;
  Crossing result;

  [[nodiscard]] bool omitsDefaults() const { return parameterCount < operation->parameters.size(); }
  [[nodiscard]] bool hasNarrowText() const;
  /// Whether the binder reads or writes it where it lies.
  [[nodiscard]] bool isAtOffset() const;
  /// The part of a Java signature after the name, as `erasureOf` gives it.
  [[nodiscard]] std::string erasure() const;
  [[nodiscard]] std::vector<JavaType> javaParameters() const;
  /// Null for C's `...`.
  [[nodiscard]] const Parameter* parameterOf(const Argument& argument) const;
};

/// A view of the operation.
Signature signatureOf(const Operation& operation);

std::variant<Form, Skip> makeForm(PlanBuilder& builder, const OperationPtr& operation,
                                  size_t parameterCount, FormStyle style = {});

/// The same form in another style, which the same types always allow.
Form restyled(PlanBuilder& builder, const Form& form, FormStyle style);

/// Every form but the bytes twins, the fullest first. `skip` says why the fullest is missing.
struct Forms {
  std::vector<Form> forms;
  std::optional<Skip> skip;
};
Forms formsOf(PlanBuilder& builder, const OperationPtr& operation);

/// `(int,java.util.List)`: equal for the parameter lists that Java cannot tell apart.
std::string erasureOf(const std::vector<JavaType>& parameters);

/// How many of the receiver and the object arguments may be const.
int constOperandsOf(const Form& form);

}  // namespace cxxtract
