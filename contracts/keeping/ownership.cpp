#include "contracts/keeping/ownership.h"

#include <fmt/format.h>

#include <algorithm>

#include "contracts/words/guess.h"
#include "contracts/words/keeping_words.h"
#include "model/hierarchy.h"
#include "model/type_queries.h"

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

bool isFreedByRule(const Roles& call, const Operand& operand) {
  const Function* function = call.signature.function;
  const RuleBook& rules = call.background.rules;
  if (function == nullptr || !rules.isFreeFunction(*function)) return false;
  if (call.operands.size() != 2) return call.operands.size() == 1;
  const auto isFreed = [&](const Operand& one) {
    return one.record() != nullptr && rules.isFreed(*one.record());
  };
  const bool isFirst = isFreed(call.operands[0]) && !isFreed(call.operands[1]) &&
                       call.operands[1].record() != nullptr;
  return &operand == &call.operands[isFirst ? 0 : 1];
}

Guess isDestroyedByName(const Roles& call, const Operand& operand) {
  const Function* function = call.signature.function;
  if (function == nullptr || call.rule.destroys || function->parameters.empty() ||
      &operand != &call.operands.back() || operand.parameter == nullptr ||
      call.operands.size() < function->parameters.size()) {
    return {};
  }
  const Destroyers& destroyers = call.background.destroyers;
  const Guess guess = destroyers.destroysLast(*function);
  // A pool may only mark what it takes back, but anything else has to free it or store it.
  const bool isLeftAlone =
      operand.code != nullptr && !operand.code->mayBeFreed && operand.code->pointer.isOnlyRead();
  return guessIf(!isLeftAlone || destroyers.returnsToMaker(*function), guess);
}

Claim<Handover> seenToBeFreed(const Roles& call, const Operand& operand) {
  const Function* function = call.signature.function;
  if (function == nullptr || call.rule.destroys || call.rule.keeps || operand.code == nullptr ||
      !operand.code->mayBeFreed || !operand.isPointer() || operand.parameter == nullptr ||
      !namesEndOf(*function, *operand.parameter)) {
    return {};
  }
  return {Handover::MayBeFreed, call.codeEvidence()};
}

bool givesPointer(const Operand& product) {
  if (product.holder == kResult) return product.isPointer();
  return product.is(Sort::Reference) && product.isMutableAddress() &&
         product.type->inner->is(Type::Kind::Pointer);
}

}  // namespace

Claim<Handover> handoverOf(const Roles& call, const Operand& operand) {
  if (!operand.is(Sort::Object)) return seenToBeFreed(call, operand);
  if ((call.rule.destroys && call.isListed(operand, *call.rule.destroys)) ||
      isFreedByRule(call, operand)) {
    return {Handover::Destroyed, Evidence::Rule};
  }
  if (call.isListed(operand, call.rule.adopts)) return {Handover::Adopted, Evidence::Rule};
  if (operand.parameter != nullptr && operand.parameter->isOwnershipTaken) {
    return {Handover::Adopted, Evidence::Attribute};
  }
  if (call.rule.keeps && call.isListed(operand, *call.rule.keeps)) return {};
  if (!call.rule.keeps && isPutInSmartPointer(call, operand)) {
    return Guess("put-in-smart-pointer").claims(Handover::Adopted);
  }
  if (const Guess guess = isDestroyedByName(call, operand))
    return guess.claims(Handover::Destroyed);
  return seenToBeFreed(call, operand);
}

Claim<Ownership> ownershipOf(const Roles& call, const Operand& product) {
  if (!givesPointer(product)) return {};
  const bool isObject = product.record() != nullptr;
  // Memory is owned only on the user's word, as nothing tells Java when the program frees it.
  const bool givesObject =
      std::ranges::any_of(call.made, [](const Operand& one) { return one.record() != nullptr; });
  const bool isFirstMemory = !givesObject && (call.rule.result || call.rule.free) &&
                             (product.holder == kResult || !call.result.isPointer());
  const Claim<bool> owns = call.isOwned(product);
  if (owns.value && (isObject || isFirstMemory)) return {Ownership::Owned, owns.evidence};
  // Raw memory says nothing of whose it is: an allocator's may be a pool's.
  const Type& pointer = product.holder == kResult ? *product.type : *product.type->inner;
  if (call.freshnessOf(product) && (isObject || codeUnitOf(pointer.inner->target()))) {
    return {Ownership::Callers, call.codeEvidence()};
  }
  if (!isObject) return {};
  const bool isSeen = product.holder == kResult && call.code != nullptr &&
                      (call.code->resultOperand || !call.code->resultHolders.empty());
  return {Ownership::Borrowed, isSeen && !call.rule.result ? call.codeEvidence() : owns.evidence};
}

std::optional<int> freeContextOf(const Roles& call, const Operand& product) {
  const RuleBook& rules = call.background.rules;
  const Rule& rule = rules.freeingRuleOf(call.signature.declaration, product.record());
  const Function* free = rules.freeFunctionOf(rule);
  if (free == nullptr || free->parameters.size() == 1) return std::nullopt;
  const Type& context = *free->parameters[1 - freedParameterOf(*free, product.record())].type;
  const bool isTextInParameter = product.holder != kResult && product.record() == nullptr;
  for (const Operand& operand : call.operands) {
    if (operand.is(Sort::Object) && operand.type->isIndirect() && !isTextInParameter &&
        operand.type->inner->unqualified == context.inner->unqualified) {
      return operand.holder;
    }
  }
  rejectRule(
      rule,
      fmt::format("frees with {}, which needs a {}, but {} has none to go with what it gives",
                  free->qualifiedName, context.display, call.signature.declaration->qualifiedName));
}

Claim<bool> mayBeResult(const Roles& call, const Operand& operand) {
  const Operand& result = call.result;
  if (!result.is(Sort::Object) || !result.isMutableAddress() || !operand.is(Sort::Object) ||
      !operand.isMutableAddress() || call.signature.function == nullptr ||
      !call.isBorrowed(result) || !Hierarchy::isBaseOf(*result.record(), *operand.record())) {
    return {};
  }
  if (call.code != nullptr && call.code->resultOperand) {
    return {call.code->resultOperand == &operand - call.operands.data(), call.codeEvidence()};
  }
  // Java compares the addresses, so a wrong guess costs only that.
  const bool mayBeReturned = operand.code == nullptr || operand.code->pointer.isReturned ||
                             operand.code->pointer.isOutOfSight;
  return guessIf(&operand == call.subject() && result.type->isReference() && mayBeReturned,
                 "chained-call")
      .claims(true);
}

}  // namespace cxxtract
