#include "mapping/forms/array_forms.h"

#include <algorithm>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {
namespace {

bool isUntyped(const Type& type) {
  return type.is(Type::Kind::Pointer) && type.inner->is(Type::Kind::Void);
}

/// The element of the array that Java passes for a pointer, a span or an array.
std::optional<Primitive> arrayTakenFor(const Type& type) {
  const Type* element = &type.target();
  if (element->is(Type::Kind::Record) && (element->record->templateName == "std::span" ||
                                          element->record->templateName == "std::array")) {
    element = element->record->templateArguments[0].type;
  } else if (!type.is(Type::Kind::Pointer) && !element->is(Type::Kind::Array)) {
    return std::nullopt;
  }
  while (element->is(Type::Kind::Array)) element = element->inner;
  const std::optional<Scalar> scalar = scalarOf(*element);
  return scalar ? std::optional(scalar->sameWidth) : std::nullopt;
}

bool shareScope(const Function& one, const Function& other) {
  if (one.parent == nullptr || other.parent == nullptr) return one.parent == other.parent;
  return Hierarchy::isBaseOf(*one.parent, *other.parent) ||
         Hierarchy::isBaseOf(*other.parent, *one.parent);
}

bool acceptsCount(const Function& function, size_t count) {
  const std::vector<Parameter>& parameters = function.parameters;
  if (count >= parameters.size()) return count == parameters.size() || function.isVariadic;
  return !parameters[count].defaultArgument.empty();
}

/// The other functions among which Java chooses for a call of this form.
std::vector<const Function*> overloadsOf(const PlanBuilder& builder, const Form& form) {
  const Function* function = form.operation->function;
  std::vector<const Function*> overloads;
  if (function == nullptr || builder.inputs.isC() || form.operation->isReceiverAParameter) {
    return overloads;
  }
  for (const Function& other : builder.inputs.api.functions) {
    if (&other != function && other.name == function->name &&
        (function->isInferred || !other.isInferred) && acceptsCount(other, form.parameterCount) &&
        shareScope(other, *function)) {
      overloads.push_back(&other);
    }
  }
  return overloads;
}

bool takesArrayAt(const Function& function, size_t index, Primitive element) {
  return index < function.parameters.size() &&
         arrayTakenFor(*function.parameters[index].type) == element;
}

/// Java prefers `Object` to unboxing and to `...`, and cannot choose if another parameter is wider.
bool wouldLoseCallsToObject(const Function& other, const Form& form, size_t index) {
  if (other.isVariadic) return true;
  const Type& type = *other.parameters[index].type;
  if (isUntyped(type)) return false;
  if (!type.is(Type::Kind::Pointer) && type.target().isNumber()) return true;
  for (size_t i = 0; i < form.parameterCount; ++i) {
    if (i != index && other.parameters[i].type != form.operation->parameters[i].type) return true;
  }
  return false;
}

ArrayChoice choiceForUntyped(const PlanBuilder& builder, const Form& form, size_t index) {
  const Function* function = form.operation->function;
  const bool isCounted = form.declared.isCounted(index);
  // With no length, a writable pointer is mostly a handle or the user's own data.
  if (function == nullptr || !function->operatorSymbol.empty() ||
      (!isCounted && !form.operation->parameters[index].type->inner->isConst) ||
      form.declared.endsRange(index) || form.declared.endsRange(index + 1)) {
    return ArrayChoice::None;
  }
  ArrayChoice choice = ArrayChoice::AnyType;
  for (const Function* other : overloadsOf(builder, form)) {
    if (!wouldLoseCallsToObject(*other, form, index)) continue;
    if (!isCounted || takesArrayAt(*other, index, Primitive::Byte)) return ArrayChoice::None;
    choice = ArrayChoice::OneType;
  }
  return choice;
}

}  // namespace

std::optional<Scalar> numbersIn(const Type& vector) {
  if (!vector.is(Type::Kind::Record) || vector.record->templateName != "std::vector") return {};
  const Type& element = *vector.record->templateArguments[0].type;
  return element.is(Type::Kind::Bool) ? std::nullopt : scalarOf(element);
}

bool isVectorOfBytes(const Type& type) {
  const std::optional<Scalar> numbers = numbersIn(type);
  return numbers && numbers->sameWidth == Primitive::Byte;
}

bool isOutParameter(const Type& type) {
  return type.isIndirect() && !type.inner->isConst && !type.is(Type::Kind::RvalueReference);
}

ArrayChoice arrayChoiceFor(const PlanBuilder& builder, const Form& form, size_t index) {
  const Type& type = *form.operation->parameters[index].type;
  if (isUntyped(type)) return choiceForUntyped(builder, form, index);
  // An array cannot grow, and null for a pointer must go on choosing the list.
  const std::optional<Scalar> numbers = numbersIn(type.target());
  if (!numbers || type.is(Type::Kind::Pointer) || isOutParameter(type)) return ArrayChoice::None;
  const bool isTaken = std::ranges::any_of(overloadsOf(builder, form), [&](const Function* other) {
    return takesArrayAt(*other, index, numbers->sameWidth);
  });
  return isTaken ? ArrayChoice::None : ArrayChoice::OneType;
}

bool needsArrayForm(const PlanBuilder& builder, const Form& form) {
  if (form.operation->naming == Operation::Naming::Fixed) return false;
  for (size_t i = 0; i < form.parameterCount; ++i) {
    if (arrayChoiceFor(builder, form, i) != ArrayChoice::None) return true;
  }
  return false;
}

bool needsTextTwin(const Form& form) {
  const auto takesBinary = [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    return parameter != nullptr &&
           (isUntyped(*parameter->type) || isVectorOfBytes(parameter->type->target()));
  };
  // Only beside binary data is text so often binary that each form is worth a twin.
  return form.hasNarrowText() &&
         (!form.style.takesArrays || std::ranges::any_of(form.arguments, takesBinary));
}

bool needsByteVectorTwin(const Form& form) {
  const auto isFilled = [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    return parameter != nullptr && isOutParameter(*parameter->type) &&
           isVectorOfBytes(*parameter->type->inner);
  };
  const Operation& operation = *form.operation;
  if (operation.kind == Operation::Kind::Write) return false;
  return (form.result.sort == Sort::Carried && isVectorOfBytes(operation.result->target())) ||
         std::ranges::any_of(form.arguments, isFilled);
}

}  // namespace cxxtract
