#include "contracts/keeping/ownership.h"

#include <algorithm>

#include "contracts/words/guess.h"
#include "contracts/words/keeping_words.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

/// As in `Ptr<T>(T*)`, of a smart pointer whose shape is not one of the standard ones.
bool isPutInSmartPointer(const Roles& call, const Operand& operand) {
  const Function* function = call.signature.function;
  if (function == nullptr || function->parent == nullptr || !operand.isPointer() ||
      call.signature.parameters.size() != 1 ||
      (!call.constructs() && call.intent != Intent::Sets)) {
    return false;
  }
  const Record& pointer = *function->parent;
  const auto yieldsIt = [&](const Function* member) {
    return member->operatorSymbol == "->" && member->result->target().record == operand.record();
  };
  const auto pointsAtIt = [&](const Record* part) {
    return part->smartPointer || (hasWord(part->name, words::kPointerClasses) &&
                                  std::ranges::any_of(part->functions, yieldsIt));
  };
  return !pointer.hasTrivialDestructor && !pointer.templateArguments.empty() &&
         !hasWord(pointer.name, words::kObservingPointers) &&
         std::ranges::any_of(Hierarchy::ancestors(pointer), pointsAtIt);
}

bool givesPointer(const Operand& product) {
  if (product.holder == kResult) return product.isPointer();
  return product.is(Sort::Reference) && product.isMutableAddress() &&
         product.type->inner->is(Type::Kind::Pointer);
}

}  // namespace

Claim<Handover> handoverOf(const Roles& call, const Operand& operand) {
  if (!operand.is(Sort::Object)) return {};
  const Function* function = call.signature.function;
  const bool isFreedHere =
      call.operands.size() == 1 && function != nullptr && call.rules.isFreeFunction(*function);
  if (call.isListed(operand, call.rule.destroys) || isFreedHere) {
    return {Handover::Destroyed, Evidence::Rule};
  }
  if (call.isListed(operand, call.rule.adopts)) return {Handover::Adopted, Evidence::Rule};
  if (operand.parameter != nullptr && operand.parameter->isOwnershipTaken) {
    return {Handover::Adopted, Evidence::Attribute};
  }
  return guessIf(!call.rule.keeps && isPutInSmartPointer(call, operand), "put-in-smart-pointer")
      .claims(Handover::Adopted);
}

Claim<Ownership> ownershipOf(const Roles& call, const Operand& product) {
  if (!givesPointer(product)) return {};
  const bool isObject = product.record() != nullptr;
  // Memory is owned only on the user's word, as nothing tells Java when the program frees it.
  const bool givesObject =
      std::ranges::any_of(call.made, [](const Operand& one) { return one.record() != nullptr; });
  const bool isFirstMemory = !givesObject && (call.rule.result || call.rule.free) &&
                             (product.holder == kResult || !call.result.isPointer());
  const Claim<bool> owns = call.ownsResult();
  if (owns.value && (isObject || isFirstMemory)) return {Ownership::Owned, owns.evidence};
  return isObject ? Claim<Ownership>{Ownership::Borrowed, owns.evidence} : Claim<Ownership>();
}

}  // namespace cxxtract
