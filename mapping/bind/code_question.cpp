#include "mapping/bind/code_question.h"

#include <algorithm>

#include "mapping/bind/stub_code.h"

namespace cxxtract {
namespace {

using Passed = CodeQuestion::Operand;

bool isNumber(const Type& type) { return type.isNumber() || type.is(Type::Kind::Enum); }

}  // namespace

std::optional<CodeQuestion> questionAbout(const Route& route) {
  const Form& form = route.form;
  const Operation& operation = *form.operation;
  if (!route.isStub && (route.symbol.empty() || operation.function == nullptr)) return std::nullopt;
  CodeQuestion question{.hasResult = !operation.result->is(Type::Kind::Void) &&
                                     !isNumber(*operation.result)};
  for (const Argument& argument : form.arguments) {
    const Parameter* parameter = form.parameterOf(argument);
    if (parameter == nullptr && !route.isStub) break;  // C's `...` has any number of words
    if (parameter == nullptr || !isNumber(*parameter->type)) {
      question.operands.push_back(Passed::Pointer);
    } else {
      const bool isFloat = !route.isStub && parameter->type->is(Type::Kind::Floating);
      question.operands.push_back(isFloat ? Passed::Float : Passed::Integer);
    }
  }
  // A const receiver alone has nowhere to go that would be worth the time.
  const Type* receiver = operation.receiver;
  if (!question.hasResult && std::ranges::count(question.operands, Passed::Pointer) == 0 &&
      (receiver == nullptr || (receiver->inner->isConst && operation.function != nullptr &&
                               !operation.function->hasBody))) {
    return std::nullopt;
  }
  if (receiver != nullptr) question.operands.insert(question.operands.begin(), Passed::Pointer);
  if (route.isStub && hasResultSlot(form)) question.operands.push_back(Passed::Pointer);
  if (operation.isVirtualCall && receiver != nullptr && receiver->inner->record != nullptr) {
    question.virtualClass = receiver->inner->record->typeInfoName;
  }
  return question;
}

}  // namespace cxxtract
