// Which results borrow from an operand, and who takes over what it keeps.

#include <algorithm>

#include "mapping/forms/plan_builder.h"
#include "mapping/lifetimes/fields.h"
#include "mapping/lifetimes/ties.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;

bool holdsObjects(const Operand& operand) {
  return (operand.is(Sort::Object) || operand.is(Sort::Carried)) && operand.record() != nullptr;
}

bool isReadAsSettings(const Operand& operand) {
  return !operand.isMutableAddress() && isSettings(*operand.record());
}

/// As in `find(std::vector<Node*>& found)`.
bool isFilledWithPointers(const Call& call, const Operand& operand) {
  return operand.is(Sort::Carried) && operand.isMutableAddress() &&
         !operand.type->is(Type::Kind::RvalueReference) && operand.smartPointer() == nullptr &&
         !call.builder.inputs.reach.holdingsOf(*operand.record()).pointees.empty();
}

/// Whether the types allow a borrowed result to lie in an argument, or behind it.
bool mayLeadTo(const Call& call, const Operand& argument, const Operand& product) {
  Reach& reach = call.builder.inputs.reach;
  const Record& lender = *argument.record();
  const Record* wanted = product.record();
  const bool isFirstChoice = call.subject() == nullptr || call.subject() == &argument;
  if (wanted == nullptr) return isFirstChoice;
  // What is opaque could lead anywhere, which says nothing while there is a likelier source.
  const bool trustsOpaque =
      (isFirstChoice && !isReadAsSettings(argument)) ||
      (!lender.isComplete && !wanted->isComplete && argument.isMutableAddress());
  const auto leadsTo = [&](const Record* target) {
    return trustsOpaque ? reach.leadsTo(lender, *target) : declaresWayTo(reach, lender, *target);
  };
  const bool isValue = !product.type->isIndirect();
  return leadsTo(wanted) || (isValue && isFirstChoice) ||
         (isValue && std::ranges::any_of(reach.holdingsOf(*wanted).pointees, leadsTo));
}

bool lendsTo(const Call& call, const Operand& operand, const Operand& product) {
  if (operand.holder == kReceiver) return true;
  if (call.rule.keeps) return &operand == call.subject();
  if (operand.parameter->isNoEscape) return false;
  if (operand.facts != nullptr && product.holder == kResult && product.type->isIndirect()) {
    if (operand.facts->isReturned && operand.facts->capture != Capture::Unknown) return true;
    if (call.isAllInSight) return false;
  }
  // A list that was copied for the call has to last too, if the result may be one of its elements.
  return mayLeadTo(call, operand, product);
}

/// Whether an object can hold copies of the pointers in another.
bool canTakeOver(Reach& reach, const Operand& holder, const Record& source) {
  const Record* record = holder.record();
  if (record == nullptr) return false;
  const Reach::Holdings& held = reach.holdingsOf(*record);
  const Reach::Holdings& given = reach.holdingsOf(source);
  return held.isOpaque() || held.parts.contains(&source) ||
         (record->hasTrivialDestructor && held.hasPointers()) ||
         (source.hasTrivialDestructor && !isDeclaredOwner(*record) && holder.holder != kResult &&
          std::ranges::any_of(
              given.scalars,
              [&](const std::string& name) { return held.scalars.contains(name); })) ||
         std::ranges::any_of(given.pointees, [&](const Record* pointee) {
           return reach.pointsAt(*record, *pointee->type);
         });
}

bool subjectTakesOver(const Call& call, const Operand& subject, const Operand& operand) {
  Reach& reach = call.builder.inputs.reach;
  const Record& source = *operand.record();
  const Function* function = call.operation.function;
  if (isHandleValue(reach, *subject.record())) {
    return function == nullptr || function->operatorSymbol == "=";
  }
  if (call.intent == Intent::Drops) return false;
  if (reach.holdingsOf(*subject.record()).parts.contains(&source)) return true;
  return call.stores() && call.intent != Intent::Adds && canTakeOver(reach, subject, source);
}

}  // namespace

std::set<int> borrowersOf(const Call& call, const Operand& operand, const Keep& keep) {
  if (!holdsObjects(operand)) return {};
  if (!operand.type->isIndirect() && operand.smartPointer() == nullptr &&
      !call.builder.inputs.reach.holdingsOf(*operand.record()).hasPointers()) {
    return {};
  }
  std::set<int> borrowers;
  for (const Operand& product : call.made) {
    if (call.isBorrowed(product) &&
        (keep.holders.contains(product.holder) || lendsTo(call, operand, product))) {
      borrowers.insert(product.holder);
    }
  }
  for (const Operand& other : call.operands) {
    if (&operand == call.subject() && isFilledWithPointers(call, other)) {
      borrowers.insert(other.holder);
    }
  }
  return borrowers;
}

std::set<int> recipientsOf(const Call& call, const Operand& operand) {
  const bool isCarried = operand.is(Sort::Carried) || operand.is(Sort::Reference);
  const Type& carried = operand.type->target();
  if (!carried.is(Type::Kind::Record)) return {};
  // One that C++ made may refer to objects, and a copy of it does too.
  const bool isFunction =
      carried.record->templateName == "std::function" && (call.stores() || call.constructs());
  if (!isFunction &&
      !(isCarried && call.builder.inputs.reach.holdingsOf(*carried.record).hasSmartPointer)) {
    return {};
  }
  std::set<int> recipients;
  if (const Operand* subject = call.mutableSubject()) recipients.insert(subject->holder);
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    if (record == nullptr || product.holder == operand.holder || !call.isNew(product)) continue;
    const Reach::Holdings& held = call.builder.inputs.reach.holdingsOf(*record);
    if (call.constructs() || held.hasPointers() || held.hasSmartPointer) {
      recipients.insert(product.holder);
    }
  }
  const bool isHandedOver =
      !operand.type->isIndirect() || call.stores() || operand.type->is(Type::Kind::RvalueReference);
  if (recipients.empty() && isHandedOver) recipients.insert(kGlobal);
  return recipients;
}

std::set<int> sharersOf(const Call& call, const Operand& operand, const Keep& keep) {
  Reach& reach = call.builder.inputs.reach;
  std::set<int> sharers = recipientsOf(call, operand);
  if (!holdsObjects(operand) || operand.smartPointer() != nullptr) return sharers;
  if (call.rule.keeps && !call.isListed(operand, *call.rule.keeps)) return sharers;
  const Record& source = *operand.record();
  const Reach::Holdings& given = reach.holdingsOf(source);
  if (!given.hasPointers() && !given.hasSmartPointer) return sharers;
  // Settings may change after the call, so keeping them is not enough.
  const auto needsCopy = [&](const Operand& holder) {
    return !keep.holders.contains(holder.holder) || isReadAsSettings(operand);
  };
  for (const Operand& product : call.made) {
    const Record* record = product.record();
    const bool isMadeFromIt =
        !call.isBorrowed(product) || call.subject() == nullptr ||
        (record != nullptr && product.type->isIndirect() && reach.holdingsOf(*record).isOpaque() &&
         isReadAsSettings(operand) && &operand != call.subject());
    if (isMadeFromIt && needsCopy(product) &&
        (canTakeOver(reach, product, source) ||
         (product.smartPointer() != nullptr && record != nullptr &&
          given.parts.contains(record)))) {
      sharers.insert(product.holder);
    }
  }
  const Operand* subject = call.mutableSubject();
  if (subject != nullptr && subject != &operand && needsCopy(*subject) &&
      subjectTakesOver(call, *subject, operand)) {
    sharers.insert(subject->holder);
  }
  return sharers;
}

}  // namespace cxxtract
