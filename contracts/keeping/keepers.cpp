#include "contracts/keeping/keepers.h"

#include <algorithm>
#include <utility>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/keep_by_code.h"
#include "contracts/keeping/keep_by_types.h"
#include "contracts/keeping/replacement.h"

namespace cxxtract {
namespace {

using Finding = std::optional<Claim<Holders>>;  // none if the evidence is silent

constexpr int kThis = -1;  // in Parameter::capturedBy

/// Who keeps something that is known to be kept: whichever of the subject and the results can.
Holders likelyKeepers(const Roles& call, const Operand& operand) {
  Holders keepers;
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand) keepers.insert(subject->holder);
  const bool hasSubject = !keepers.empty();
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record == nullptr) continue;
    if (call.constructs() || (hasSubject ? call.isNew(product) && mayPointAt(call, product, operand)
                                         : call.holdings.of(*record).hasPointers())) {
      keepers.insert(product.holder);
    }
  }
  if (!keepers.empty()) return keepers;
  const Operand* constant = call.subject();
  return {constant != nullptr && constant != &operand ? constant->holder : kGlobal};
}

Finding byRule(const Roles& call, const Operand& operand) {
  if (!call.rule.keeps) return std::nullopt;
  const bool isKept = call.isListed(operand, *call.rule.keeps);
  return Claim<Holders>{isKept ? likelyKeepers(call, operand) : Holders(), Evidence::Rule};
}

int captorOf(const Roles& call, int index) {
  if (index == kThis) return call.constructs() ? kResult : kReceiver;
  if (index < 0) return kGlobal;
  const int holder = call.signature.isReceiverAParameter ? index - 1 : index;
  return call.operandAt(holder) != nullptr ? holder : kGlobal;
}

Finding byAttributes(const Roles& call, const Operand& operand) {
  const Parameter* parameter = operand.parameter;
  const Function* function = call.signature.function;
  Claim<Holders> keepers{.evidence = Evidence::Attribute};
  if (parameter == nullptr) {
    if (function != nullptr && function->isReceiverLifetimeBound) keepers.value.insert(kResult);
  } else {
    if (parameter->isLifetimeBound) keepers.value.insert(kResult);
    for (const int index : parameter->capturedBy) keepers.value.insert(captorOf(call, index));
    if (parameter->isNoEscape) return keepers;
  }
  return keepers.value.empty() ? Finding() : keepers;
}

/// A setter that only took over what each span keeps would pile up their arrays.
Finding bySpanField(const Roles& call, const Operand& operand) {
  const Operand* subject = call.mutableSubject();
  const Record* span = operand.is(Sort::Carried) ? operand.record() : nullptr;
  if (subject == nullptr || call.intent != Intent::Sets || call.operands.size() != 2 ||
      span == nullptr || span->templateName != "std::span" ||
      !call.holdings.of(*subject->record()).parts.contains(span)) {
    return std::nullopt;
  }
  return Guess("span-setter").claims(Holders{subject->holder});
}

/// For where the pointers that are loaded from an operand go out of sight.
Claim<Holders> byContents(const Roles& call, const Operand& operand) {
  Claim<Holders> keepers;
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record != nullptr && call.isNew(product) && product.holder != operand.holder) {
      addHolder(keepers, mayPointInside(call, *record, operand).claims(product.holder));
    }
  }
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand) {
    const Guess guess = mayPointInside(call, *subject->record(), operand);
    if (guess && keepsLatestOnly(call, operand)) addHolder(keepers, guess.claims(subject->holder));
  }
  return keepers;
}

Claim<Holders> byTypes(const Roles& call, const Operand& operand) {
  // C++ copies a smart pointer that it wants to keep.
  if (operand.bringsObjectBack() || operand.smartPointer() != nullptr) return {};
  Claim<Holders> keepers;
  for (const Operand& product : call.made) {
    const bool wouldBorrow = call.isBorrowed(product) && operand.is(Sort::Object);
    if (call.isNew(product) && !wouldBorrow) {
      addHolder(keepers, mayPointAt(call, product, operand).claims(product.holder));
    }
  }
  const Operand* subject = call.subject();
  if (&operand != subject && !call.constructs() && (subject != nullptr || keepers.value.empty())) {
    const int keeper = subject != nullptr ? subject->holder : kGlobal;
    addHolder(keepers, subjectMayKeep(call, operand).claims(keeper));
  }
  return keepers;
}

/// What a borrowed pointer leads to was there before, or is held by the subject from now on.
Holders lastingHolders(const Roles& call, const Operand& operand, Holders holders) {
  if (holders.contains(kResult) && call.result.type->isIndirect() && !call.isNew(call.result) &&
      !call.freshnessOf(call.result) && &operand != call.subject()) {
    holders.erase(kResult);
    holders.insert(call.subject()->holder);
  }
  // A handle that a library gives out may lie in the very global that holds its data.
  if (holders.contains(kGlobal) && call.subject() == nullptr && !operand.is(Sort::Object) &&
      call.result.is(Sort::Object) && call.result.isPointer()) {
    holders.insert(kResult);
  }
  return holders;
}

/// Java owns what a factory gives, and would delete it under code that has taken it over unseen.
Claim<Holders> byFactory(const Roles& call, const Operand& operand) {
  const Destroyers& destroyers = call.background.destroyers;
  const bool mayBeTaken =
      operand.is(Sort::Object) && operand.parameter != nullptr && operand.isPointer() &&
      operand.isMutableAddress() && &operand != call.subject() &&
      call.subject() == call.mutableSubject() && call.intent != Intent::Drops &&
      destroyers.hasFactory(*operand.record()) && !destroyers.hasDestroyer(*operand.record());
  return mayBeTaken ? Guess("factory-made").claims(likelyKeepers(call, operand)) : Claim<Holders>();
}

/// Where the code goes out of sight, the types have the last word.
Claim<Holders> byWhatIsUnseen(const Roles& call, const Operand& operand) {
  const OperandFacts& facts = *operand.code;
  Claim<Holders> keepers;
  if (facts.pointer.isOutOfSight) {
    keepers = byTypes(call, operand);
    if (keepers.value.empty()) keepers = byFactory(call, operand);
  } else if (facts.contents.isOutOfSight || facts.deepContents.isOutOfSight ||
             !copiersOf(call, operand).empty()) {
    keepers = byContents(call, operand);
    for (const Operand& product : call.made) {
      if (&operand == call.subject() && call.freshnessOf(product) && !call.isBorrowed(product) &&
          mayOwnMemory(call.holdings, *operand.record())) {
        addHolder(keepers, mayPointAt(call, product, operand).claims(product.holder));
      }
    }
  }
  return keepers;
}

Claim<Holders> byCode(const Roles& call, const Operand& operand) {
  Claim<Holders> keepers{lastingHolders(call, operand, storersOf(call, operand)),
                         call.codeEvidence()};
  const Escape& pointer = operand.code->pointer;
  if (pointer.isReturned && !pointer.isOutOfSight && !operand.is(Sort::Object) &&
      !call.made.empty() && operand.smartPointer() == nullptr && call.made[0].type->isIndirect()) {
    keepers.value.insert(call.made[0].holder);
  }
  if (!keepers.value.empty() && !pointer.isOutOfSight) return keepers;
  const Claim<Holders> guessed = byWhatIsUnseen(call, operand);
  if (keepers.value.empty())
    return guessed.value.empty() && !pointer.isOutOfSight ? keepers : guessed;
  keepers.value.insert(guessed.value.begin(), guessed.value.end());
  return keepers;
}

/// Its arguments are used when it is resumed, which reading the call does not show.
Finding byCoroutine(const Roles& call, const Operand& operand) {
  if (call.constructs() || !operand.isAddress() || call.signature.function == nullptr ||
      !isCoroutineResult(call.holdings, *call.result.type)) {
    return std::nullopt;
  }
  return Guess("coroutine").claims(Holders{kResult});
}

/// As in `std::string& appendTo(std::string& text)`: the result may be the copy made for the call.
bool mayComeBack(const Roles& call, const Operand& operand) {
  return (operand.is(Sort::Reference) || operand.is(Sort::Carried)) && operand.type->isIndirect() &&
         call.result.is(operand.sort) && call.result.type->isIndirect() &&
         operand.smartPointer() == nullptr &&
         operand.type->inner->unqualified == call.result.type->inner->unqualified;
}

Claim<Holders> weigh(const Roles& call, const Operand& operand) {
  for (const auto witness : {byRule, byAttributes, bySpanField, byCoroutine}) {
    if (Finding found = witness(call, operand)) return *found;
  }
  if (!operand.isAddress()) return {};
  return operand.code != nullptr ? byCode(call, operand) : byTypes(call, operand);
}

}  // namespace

Claim<Holders> keepersOf(const Roles& call, const Operand& operand) {
  Claim<Holders> keepers = weigh(call, operand);
  if (mayComeBack(call, operand)) {
    if (keepers.evidence <= Evidence::Attribute) keepers.value.insert(kResult);
    addHolder(keepers, Guess("comes-back").claims(kResult));
  }
  keepers.value.erase(operand.holder);
  if (call.made.empty() || call.made[0].holder != kResult) keepers.value.erase(kResult);
  return keepers;
}

}  // namespace cxxtract
