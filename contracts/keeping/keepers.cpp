#include "contracts/keeping/keepers.h"

#include <algorithm>
#include <utility>

#include "contracts/keeping/keep_by_types.h"
#include "contracts/keeping/replacement.h"

namespace cxxtract {
namespace {

using Finding = std::optional<Claim<Holders>>;  // none if the evidence is silent

// As in Parameter::capturedBy and SlotFacts::storedIn.
constexpr int kThis = -1;
constexpr int kAnywhere = -2;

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
  const bool isPassed =
      index >= 0 && std::ranges::count(call.operands, index, &Operand::holder) > 0;
  return isPassed ? index : kGlobal;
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

/// For a store in a global, or in memory that code out of sight supplied.
int keeperElsewhere(const Roles& call, const Operand& operand) {
  const Operand* owner = call.constructs() ? &call.result : call.subject();
  if (owner == nullptr || owner == &operand || owner->record() == nullptr) return kGlobal;
  const Holdings& held = call.holdings.of(*owner->record());
  return !call.isAllInSight && held.hasPointers() ? owner->holder : kGlobal;
}

/// The body does not tell of pointers that it loads from an operand, as in `data_ = text.data()`.
Claim<Holders> byContents(const Roles& call, const Operand& operand) {
  Claim<Holders> keepers{.evidence = Evidence::Source};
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

Finding byBody(const Roles& call, const Operand& operand) {
  if (operand.facts == nullptr || operand.facts->capture == Capture::Unknown) return std::nullopt;
  Holders holders;
  for (const int slot : operand.facts->storedIn) {
    if (slot == kAnywhere) {
      holders.insert(keeperElsewhere(call, operand));
    } else {
      // The slot after the operands is the memory for the result.
      const bool isOperand = slot >= 0 && std::cmp_less(slot, call.operands.size());
      holders.insert(isOperand ? call.operands[static_cast<size_t>(slot)].holder : kResult);
    }
  }
  if (operand.facts->isReturned && !operand.is(Sort::Object) && !call.made.empty() &&
      operand.smartPointer() == nullptr && call.made[0].type->isIndirect()) {
    holders.insert(call.made[0].holder);
  }
  return holders.empty() ? byContents(call, operand) : Claim<Holders>{holders, Evidence::Source};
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

/// As in `std::string& appendTo(std::string& text)`: the result may be the copy made for the call.
bool mayComeBack(const Roles& call, const Operand& operand) {
  return (operand.is(Sort::Reference) || operand.is(Sort::Carried)) && operand.type->isIndirect() &&
         call.result.is(operand.sort) && call.result.type->isIndirect() &&
         operand.smartPointer() == nullptr &&
         operand.type->inner->unqualified == call.result.type->inner->unqualified;
}

Claim<Holders> weigh(const Roles& call, const Operand& operand) {
  for (const auto witness : {byRule, byAttributes, bySpanField}) {
    if (Finding found = witness(call, operand)) return *found;
  }
  if (!operand.isAddress()) return {};
  if (Finding found = byBody(call, operand)) return *found;
  return byTypes(call, operand);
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
