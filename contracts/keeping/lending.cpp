#include "contracts/keeping/lending.h"

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/keep_by_code.h"
#include "contracts/keeping/keep_by_types.h"
#include "contracts/words/guess.h"
#include "model/hierarchy.h"

namespace cxxtract {
namespace {

bool holdsObjects(const Operand& operand) {
  return (operand.is(Sort::Object) || operand.is(Sort::Carried)) && operand.record() != nullptr;
}

bool isReadAsSettings(const Operand& operand) {
  return !operand.isMutableAddress() && isSettings(*operand.record());
}

/// As in `find(std::vector<Node*>& found)`.
bool isFilledWithPointers(const Roles& call, const Operand& operand) {
  return operand.is(Sort::Carried) && operand.isMutableAddress() &&
         !operand.type->is(Type::Kind::RvalueReference) && operand.smartPointer() == nullptr &&
         !call.holdings.of(*operand.record()).pointees.empty();
}

/// Whether the types allow a borrowed result to lie in an argument, or behind it.
bool mayLeadTo(const Roles& call, const Operand& argument, const Operand& product) {
  const HoldingsIndex& holdings = call.holdings;
  const Record& lender = *argument.record();
  const Record* wanted = product.record();
  const bool isFirstChoice = call.subject() == nullptr || call.subject() == &argument;
  if (wanted == nullptr) return isFirstChoice;
  // What is opaque could lead anywhere, which says nothing while there is a likelier source.
  const bool trustsOpaque =
      (isFirstChoice && !isReadAsSettings(argument)) ||
      (!lender.isComplete && !wanted->isComplete && argument.isMutableAddress());
  const auto leadsTo = [&](const Record* target) {
    return trustsOpaque ? holdings.leadsTo(lender, *target)
                        : declaresWayTo(holdings, lender, *target);
  };
  const bool isValue = !product.type->isIndirect();
  const auto isPointedAtByLender = [&](const std::string& scalar) {
    return lender.hasTrivialDestructor && holdings.of(lender).scalars.contains(scalar);
  };
  return leadsTo(wanted) || (isValue && isFirstChoice) ||
         (isValue && std::ranges::any_of(holdings.of(*wanted).scalars, isPointedAtByLender)) ||
         (isValue && std::ranges::any_of(holdings.of(*wanted).pointees, leadsTo));
}

/// Code does not tell a pointer from a number, so the types must allow what it seems to show.
bool isViewOrOwner(const Roles& call, const Operand& operand, const Operand& view) {
  const Record& given = *operand.record();
  return view.record() != nullptr &&
         (given.hasTrivialDestructor
              ? call.holdings.of(given).hasPointers()
              : static_cast<bool>(mayPointInside(call, *view.record(), operand)));
}

/// The product, if it is borrowed from the operand.
Claim<int> borrowerOf(const Roles& call, const Operand& operand, const Operand& product) {
  if (operand.holder == kReceiver) return Guess("receiver-lends").claims(product.holder);
  if (call.rule.keeps) {
    return &operand == call.subject() ? Claim<int>{product.holder, Evidence::Rule} : Claim<int>();
  }
  if (operand.parameter->isNoEscape) return {};
  if (operand.code != nullptr) {
    const Claim<int> seen{product.holder, call.codeEvidence()};
    const Escape& pointer = operand.code->pointer;
    const bool isPointer = product.type->isIndirect();
    if (product.holder == kResult && isPointer) {
      if (pointer.isReturned && !pointer.isOutOfSight) return seen;
      if (call.isAllInSight) return {};
    }
    if (!isPointer && isSeenIn(call, operand, product) && isViewOrOwner(call, operand, product)) {
      return seen;
    }
    const bool isApart = call.freshnessOf(product) && !isSeenIn(call, operand, product) &&
                         !operand.code->deepContents.isOutOfSight;
    if (isApart || (isOnlyInspected(operand) && &operand != call.subject())) return {};
  }
  // A list that was copied for the call has to last too, if the result may be one of its elements.
  return guessIf(mayLeadTo(call, operand, product), "leads-to-result").claims(product.holder);
}

/// Whether an object can hold copies of the pointers in another.
bool canTakeOver(const HoldingsIndex& holdings, const Operand& holder, const Record& source) {
  const Record* record = holder.record();
  if (record == nullptr) return false;
  const Holdings& held = holdings.of(*record);
  const Holdings& given = holdings.of(source);
  return held.isOpaque() || held.parts.contains(&source) ||
         (record->hasTrivialDestructor && held.hasPointers()) ||
         (source.hasTrivialDestructor && !isDeclaredOwner(*record) && holder.holder != kResult &&
          std::ranges::any_of(
              given.scalars,
              [&](const std::string& name) { return held.scalars.contains(name); })) ||
         std::ranges::any_of(given.pointees, [&](const Record* pointee) {
           return holdings.pointsAt(*record, *pointee->type);
         });
}

bool subjectTakesOver(const Roles& call, const Operand& subject, const Operand& operand) {
  const Record& source = *operand.record();
  const Function* function = call.signature.function;
  if (isHandleValue(call.holdings, *subject.record())) {
    return function == nullptr || function->operatorSymbol == "=";
  }
  if (call.intent == Intent::Drops) return false;
  if (call.holdings.of(*subject.record()).parts.contains(&source)) return true;
  return call.stores() && call.intent != Intent::Adds &&
         canTakeOver(call.holdings, subject, source);
}

bool productTakesOver(const Roles& call, const Operand& product, const Operand& operand) {
  const Record& source = *operand.record();
  const Record* record = product.record();
  const bool isMadeFromIt =
      !call.isBorrowed(product) || call.subject() == nullptr ||
      (record != nullptr && product.type->isIndirect() && call.holdings.of(*record).isOpaque() &&
       isReadAsSettings(operand) && &operand != call.subject());
  return isMadeFromIt && (canTakeOver(call.holdings, product, source) ||
                          (product.smartPointer() != nullptr && record != nullptr &&
                           call.holdings.of(source).parts.contains(record)));
}

/// As in `swap(other)` and `moveAllTo(other)`. One that is itself stored is a part, not a peer.
bool mayGetContents(const Roles& call, const Operand& subject, const Operand& other) {
  if (&other == &subject || !other.is(Sort::Object) || !other.isMutableAddress() || call.stores() ||
      !(Hierarchy::isBaseOf(*other.record(), *subject.record()) ||
        Hierarchy::isBaseOf(*subject.record(), *other.record()))) {
    return false;
  }
  const bool isReference = other.type->is(Type::Kind::Reference);
  if (subject.code == nullptr || other.code == nullptr) return isReference;
  return other.code->pointer.holders.empty() &&
         (copiersOf(call, subject).contains(other.holder) ||
          (isReference && other.code->deepContents.isOutOfSight));
}

/// The holders that the objects in a smart pointer, or in a container of them, may pass to.
Holders recipientsOf(const Roles& call, const Operand& operand) {
  const bool isCarried = operand.is(Sort::Carried) || operand.is(Sort::Reference);
  const Type& carried = operand.type->target();
  if (!carried.is(Type::Kind::Record)) return {};
  // One that C++ made may refer to objects, and a copy of it does too.
  const bool isFunction =
      carried.record->templateName == "std::function" && (call.stores() || call.constructs());
  if (!isFunction && !(isCarried && call.holdings.of(*carried.record).hasSmartPointer)) return {};
  Holders recipients;
  if (const Operand* subject = call.mutableSubject()) recipients.insert(subject->holder);
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record == nullptr || product.holder == operand.holder || !call.isNew(product)) continue;
    const Holdings& held = call.holdings.of(*record);
    if (call.constructs() || held.hasPointers() || held.hasSmartPointer) {
      recipients.insert(product.holder);
    }
  }
  const bool isHandedOver =
      !operand.type->isIndirect() || call.stores() || operand.type->is(Type::Kind::RvalueReference);
  if (recipients.empty() && isHandedOver) recipients.insert(kGlobal);
  return recipients;
}

}  // namespace

Claim<Holders> borrowersOf(const Roles& call, const Operand& operand,
                           const Claim<Holders>& keepers) {
  if (!holdsObjects(operand)) return {};
  if (!operand.type->isIndirect() && operand.smartPointer() == nullptr &&
      !call.holdings.of(*operand.record()).hasPointers()) {
    return {};
  }
  Claim<Holders> borrowers;
  for (const Operand& product : call.made) {
    if (!call.isBorrowed(product)) continue;
    addHolder(borrowers, keepers.value.contains(product.holder)
                             ? Claim<int>{product.holder, keepers.evidence, keepers.guess}
                             : borrowerOf(call, operand, product));
  }
  for (const Operand& other : call.operands) {
    if (&operand == call.subject() && isFilledWithPointers(call, other)) {
      addHolder(borrowers, Guess("filled-with-pointers").claims(other.holder));
    }
  }
  return borrowers;
}

Claim<Holders> sharersOf(const Roles& call, const Operand& operand, const Holders& keepers) {
  const Holders recipients = recipientsOf(call, operand);
  Claim<Holders> sharers = guessIf(!recipients.empty(), "owner-passes-on").claims(recipients);
  if (!holdsObjects(operand) || operand.smartPointer() != nullptr) return sharers;
  if (call.rule.keeps && !call.isListed(operand, *call.rule.keeps)) return sharers;
  const Holdings& given = call.holdings.of(*operand.record());
  if (!given.hasPointers() && !given.hasSmartPointer) return sharers;
  if (isOnlyInspected(operand)) return sharers;
  // Settings may change after the call, so keeping them is not enough.
  const auto needsCopy = [&](const Operand& holder) {
    return !keepers.contains(holder.holder) || isReadAsSettings(operand);
  };
  for (const Operand& product : call.made) {
    if (needsCopy(product) && productTakesOver(call, product, operand)) {
      addHolder(sharers, Guess("made-from").claims(product.holder));
    }
  }
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand && needsCopy(*subject) &&
      subjectTakesOver(call, *subject, operand)) {
    addHolder(sharers, Guess("copied-into-subject").claims(subject->holder));
  }
  for (const Operand& other : call.operands) {
    if (subject == &operand && needsCopy(other) && mayGetContents(call, operand, other)) {
      addHolder(sharers, Guess("moved-to-peer").claims(other.holder));
    }
  }
  // What the code shows besides counts for views, settings and peers. Others own what they point
  // at.
  const Record& source = *operand.record();
  if (operand.code != nullptr && subject != nullptr && subject != &operand && needsCopy(*subject) &&
      (source.hasTrivialDestructor || isSettings(source) || !operand.type->isIndirect() ||
       subject->record() == &source) &&
      copiersOf(call, operand).contains(subject->holder)) {
    addHolder(sharers, {subject->holder, call.codeEvidence()});
  }
  return sharers;
}

}  // namespace cxxtract
