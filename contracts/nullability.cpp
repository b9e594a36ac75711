#include "contracts/nullability.h"

#include "contracts/words/guess.h"
#include "contracts/words/keeping_words.h"

namespace cxxtract {
namespace {

Claim<Nullability> declaredNullability(const Type& type, Sort sort, Nullability stated) {
  const Type& target = type.target();
  if (type.is(Type::Kind::Pointer)) {
    return {stated, stated == Nullability::Unknown ? Evidence::Default : Evidence::Attribute};
  }
  const bool isObject =
      sort == Sort::Object && target.is(Type::Kind::Record) && !target.record->smartPointer;
  if (isObject || (sort == Sort::Reference && target.isNumber())) {
    return {Nullability::NonNull, Evidence::Types};
  }
  return {};
}

Claim<Nullability> nullabilityOf(const Parameter& parameter, const Call::Argument& argument,
                                 const SlotFacts* facts) {
  if (!parameter.type->is(Type::Kind::Pointer)) {
    // Sized text may come out as null, but never go in so.
    if (argument.isSizedText) return {Nullability::NonNull, Evidence::Types};
  } else if (facts != nullptr && facts->isAlwaysDereferenced) {
    return {Nullability::NonNull, Evidence::Source};
  } else if (parameter.nullability == Nullability::Unknown &&
             isOneOf(parameter.defaultArgument, words::kNulls)) {
    return Guess("null-by-default").claims(Nullability::Nullable);
  }
  return declaredNullability(*parameter.type, argument.sort, parameter.nullability);
}

}  // namespace

void findNullability(const Call& call, const StubFacts* facts, Contract& contract) {
  const Signature& signature = call.signature;
  size_t slot = signature.receiver == nullptr ? 0 : 1;
  for (const Call::Argument& argument : call.arguments) {
    const bool isSeen = facts != nullptr && slot < facts->slots.size();
    contract.parameters[argument.parameter].nullability = nullabilityOf(
        signature.parameters[argument.parameter], argument, isSeen ? &facts->slots[slot] : nullptr);
    ++slot;
  }
  const Function* function = signature.function;
  const bool isDeclared = function != nullptr && function->result == signature.result;
  contract.result.nullability =
      declaredNullability(*signature.result, call.resultSort,
                          isDeclared ? function->resultNullability : Nullability::Unknown);
}

}  // namespace cxxtract
