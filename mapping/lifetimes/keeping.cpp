// Weighs the evidence on who keeps an operand.

#include <algorithm>

#include "mapping/forms/plan_builder.h"
#include "mapping/lifetimes/ties.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;
using Holders = std::optional<std::set<int>>;  // none if the evidence is silent

// As in Parameter::capturedBy and SlotFacts::storedIn.
constexpr int kThis = -1;
constexpr int kAnywhere = -2;

/// Who keeps something that is known to be kept: whichever of the subject and the results can.
std::set<int> likelyKeepers(const Call& call, const Operand& operand) {
  std::set<int> keepers;
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand) keepers.insert(subject->holder);
  const bool hasSubject = !keepers.empty();
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record == nullptr) continue;
    if (call.constructs() ||
        (hasSubject ? call.isNew(product) && mayPointAt(call, product, operand)
                    : call.builder.inputs.reach.holdingsOf(*record).hasPointers())) {
      keepers.insert(product.holder);
    }
  }
  if (!keepers.empty()) return keepers;
  const Operand* constant = call.subject();
  return {constant != nullptr && constant != &operand ? constant->holder : kGlobal};
}

Holders byRule(const Call& call, const Operand& operand) {
  if (!call.rule.keeps) return std::nullopt;
  return call.isListed(operand, *call.rule.keeps) ? likelyKeepers(call, operand) : std::set<int>{};
}

int captorOf(const Call& call, int index) {
  if (index == kThis) return call.constructs() ? kResult : kReceiver;
  for (const Operand& other : call.operands) {
    if (index >= 0 && other.parameter == &call.operation.parameters[static_cast<size_t>(index)]) {
      return other.holder;
    }
  }
  return kGlobal;
}

Holders byAttributes(const Call& call, const Operand& operand) {
  const Parameter* parameter = operand.parameter;
  if (parameter == nullptr) {
    const Function* function = call.operation.function;
    return function != nullptr && function->isReceiverLifetimeBound ? Holders({kResult})
                                                                    : std::nullopt;
  }
  std::set<int> holders;
  if (parameter->isLifetimeBound) holders.insert(kResult);
  for (const int index : parameter->capturedBy) holders.insert(captorOf(call, index));
  return holders.empty() && !parameter->isNoEscape ? std::nullopt : Holders(holders);
}

/// For a store in a global, or in memory that code out of sight supplied.
int keeperElsewhere(const Call& call, const Operand& operand) {
  const Operand* owner = call.constructs() ? &call.result : call.subject();
  if (owner == nullptr || owner == &operand || owner->record() == nullptr) return kGlobal;
  const Reach::Holdings& holdings = call.builder.inputs.reach.holdingsOf(*owner->record());
  return !call.isAllInSight && holdings.hasPointers() ? owner->holder : kGlobal;
}

Holders byBody(const Call& call, const Operand& operand) {
  if (operand.facts == nullptr || operand.facts->capture == Capture::Unknown) return std::nullopt;
  std::set<int> holders;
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
  return holders;
}

/// The body does not tell of pointers that it loads from an operand, as in `data_ = text.data()`.
std::set<int> byContents(const Call& call, const Operand& operand) {
  std::set<int> holders;
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record != nullptr && call.isNew(product) && product.holder != operand.holder &&
        mayPointInside(call, *record, operand)) {
      holders.insert(product.holder);
    }
  }
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand &&
      mayPointInside(call, *subject->record(), operand)) {
    Keep limited;
    limitKeep(call, operand, limited);
    if (limited.isLatestOnly) holders.insert(subject->holder);
  }
  return holders;
}

std::set<int> byTypes(const Call& call, const Operand& operand) {
  // C++ copies a smart pointer that it wants to keep.
  if (operand.bringsObjectBack() || operand.smartPointer() != nullptr) return {};
  std::set<int> holders;
  for (const Operand& product : call.made) {
    const bool wouldBorrow = call.isBorrowed(product) && operand.is(Sort::Object);
    if (call.isNew(product) && !wouldBorrow && mayPointAt(call, product, operand)) {
      holders.insert(product.holder);
    }
  }
  const Operand* subject = call.subject();
  if (&operand != subject && !call.constructs() && (subject != nullptr || holders.empty()) &&
      subjectMayKeep(call, operand)) {
    holders.insert(subject != nullptr ? subject->holder : kGlobal);
  }
  return holders;
}

/// As in `std::string& appendTo(std::string& text)`: the result may be the copy made for the call.
bool mayComeBack(const Call& call, const Operand& operand) {
  return (operand.is(Sort::Reference) || operand.is(Sort::Carried)) && operand.type->isIndirect() &&
         call.result.is(operand.sort) && call.result.type->isIndirect() &&
         operand.smartPointer() == nullptr &&
         operand.type->inner->unqualified == call.result.type->inner->unqualified;
}

bool isSpan(const Operand& operand) {
  return operand.is(Sort::Carried) && operand.record() != nullptr &&
         operand.record()->templateName == "std::span";
}

Keep weigh(const Call& call, const Operand& operand) {
  if (Holders holders = byRule(call, operand)) return {*holders, "a rule"};
  if (Holders holders = byAttributes(call, operand)) return {*holders, "an attribute"};
  // A setter that only took over what each span keeps would pile up their arrays.
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && call.intent == Intent::Sets && call.operands.size() == 2 &&
      isSpan(operand) &&
      call.builder.inputs.reach.holdingsOf(*subject->record()).parts.contains(operand.record())) {
    return {{subject->holder}, "the types"};
  }
  if (!operand.isAddress()) return {};
  const Holders stored = byBody(call, operand);
  if (stored && !stored->empty()) return {*stored, "its inline body"};
  return {stored ? byContents(call, operand) : byTypes(call, operand), "the types"};
}

}  // namespace

Keep keepOf(const Call& call, const Operand& operand) {
  Keep keep = weigh(call, operand);
  if (mayComeBack(call, operand)) {
    keep.holders.insert(kResult);
    if (keep.evidence.empty()) keep.evidence = "the types";
  }
  keep.holders.erase(operand.holder);
  if (call.made.empty() || call.made[0].holder != kResult) keep.holders.erase(kResult);
  const int setter = call.subject() != nullptr ? call.subject()->holder : kGlobal;
  if (keep.holders == std::set{setter}) limitKeep(call, operand, keep);
  return keep;
}

}  // namespace cxxtract
