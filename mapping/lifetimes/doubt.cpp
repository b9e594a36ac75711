// What to keep where only names and types tell: constructors, setters, and polymorphic objects
// passed by pointer keep when in doubt, and anything else needs a field that can point at it.

#include <algorithm>

#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/lifetimes/fields.h"
#include "mapping/lifetimes/in_place.h"
#include "mapping/lifetimes/ties.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;

bool isUserData(const Operand& operand) {
  return operand.isPointer() && operand.type->inner->is(Type::Kind::Void);
}

/// Whether an argument is a length, a flag or a context for a value, and not a key to it.
bool accompanies(const Call& call, const Operand& other, const Operand& value) {
  if (other.type->is(Type::Kind::Bool)) {
    return !other.parameter->defaultArgument.empty() ||
           hasWord(other.parameter->name, {"copy", "own", "owned", "ownership", "owns", "static"});
  }
  if (other.is(Sort::Callback)) return value.is(Sort::Callback) || !value.is(Sort::Object);
  if (isUserData(other)) return value.is(Sort::Callback);
  return std::ranges::any_of(call.form.lengths.links, [&](const Lengths::Link& link) {
    return link.length == call.indexOf(other) &&
           std::ranges::count(link.arrays, call.indexOf(value)) > 0;
  });
}

bool objectMayPointAt(const Call& call, const Record& holder, const Operand& operand) {
  Reach& reach = call.builder.inputs.reach;
  const Record& given = *operand.record();
  if (reach.pointsAt(holder, *given.type)) {
    const bool isCopy = call.constructs() && &given == &holder && call.operands.size() == 1;
    return !isCopy || operand.isPointer();
  }
  const Function* function = call.operation.function;
  if (function != nullptr && operand.holder == kReceiver &&
      reach.holdingsOf(holder).hasPointers() &&
      hasWord(function->name, {"alias", "temp", "view"})) {
    return true;
  }
  // One value computed from another takes over what that keeps, or a loop would build a chain.
  if (!operand.isPointer() && given.claimsCopyable && &given == &holder) return false;
  if (mayPointInside(call, holder, operand)) return true;
  const bool isOpaque = reach.holdingsOf(holder).isOpaque();
  if (call.constructs()) return isOpaque || (given.isPolymorphic && reach.leadsTo(holder, given));
  if (isStringClass(holder)) return false;
  const bool isCopied =
      isSettings(given) || (isPlain(given) && !reach.holdingsOf(given).hasPointers());
  return isOpaque && (operand.isMutableAddress() || !isCopied);
}

bool isOpaque(const Call& call, const Record& keeper) {
  // An override may have fields of its own.
  const Function* function = call.operation.function;
  return call.builder.inputs.reach.holdingsOf(keeper).isOpaque() ||
         (function != nullptr && function->isVirtual);
}

bool mayKeepObject(const Call& call, const Record& keeper, const Operand& operand) {
  Reach& reach = call.builder.inputs.reach;
  const Record& given = *operand.record();
  if (&given == &keeper && !operand.isPointer()) return false;
  if (given.isPolymorphic && (operand.isPointer() || call.stores())) {
    return isOpaque(call, keeper) || reach.leadsTo(keeper, given);
  }
  if (!call.stores()) return false;
  if (reach.pointsAt(keeper, *given.type)) return true;
  if (call.intent == Intent::Sets && mayPointInside(call, keeper, operand)) return true;
  if (!operand.isMutableAddress() &&
      (isHandleValue(reach, given) || isHandleValue(reach, keeper))) {
    return false;
  }
  // A doubt is cheap where only the latest is kept; a list that only grows needs better evidence.
  Keep limited;
  limitKeep(call, operand, limited);
  return isOpaque(call, keeper) && (limited.isLatestOnly || operand.isPointer());
}

bool mayKeepData(const Call& call, const Record& keeper, const Operand& operand) {
  Reach& reach = call.builder.inputs.reach;
  Keep limited;
  limitKeep(call, operand, limited);
  // Bytes with a length are copied as a rule, and a kept segment could not be closed.
  const bool isBlob = isUserData(operand) && !operand.isMutableAddress() && call.isCounted(operand);
  const bool isDeclared = !isUserData(operand) && reach.pointsAt(keeper, pointeeOf(call, operand));
  if (!limited.isLatestOnly) {
    // What is added is copied as a rule, but a lone writable number is a variable to work on later.
    const bool isVariable = operand.isMutableAddress() && operand.type->inner->isNumber() &&
                            operand.type->inner->size > 1 && !call.isCounted(operand);
    return (isDeclared && (call.intent != Intent::Adds || isVariable)) ||
           (isUserData(operand) && !isBlob && isOpaque(call, keeper));
  }
  if (isHandleValue(reach, keeper) || (isBlob && reach.holdingsOf(keeper).isHidden)) {
    return isDeclared;
  }
  return isOpaque(call, keeper) || !reach.holdingsOf(keeper).scalars.empty();
}

}  // namespace

const Type& pointeeOf(const Call& call, const Operand& operand) {
  if (!operand.is(Sort::Text) || operand.isPointer()) return operand.type->target();
  const Type* character = textCharacterOf(*operand.type);
  if (character == nullptr) character = textCharacterOf(*call.builder.types.stringType());
  return *call.builder.types.constOf(character);
}

bool mayPointInside(const Call& call, const Record& holder, const Operand& operand) {
  const Record* owner = operand.record();
  if (owner == nullptr || owner->hasTrivialDestructor || operand.smartPointer() != nullptr ||
      isDeclaredOwner(holder) || !operand.type->isIndirect() || operand.is(Sort::Text) ||
      operand.type->is(Type::Kind::RvalueReference) || Hierarchy::isBaseOf(*owner, holder) ||
      (operand.is(Sort::Object) && isSettings(*owner) && !call.constructs())) {
    return false;
  }
  Reach& reach = call.builder.inputs.reach;
  const Reach::Holdings& held = reach.holdingsOf(holder);
  const Reach::Holdings& owned = reach.holdingsOf(*owner);
  const auto isPointedAt = [&](const Record* part) {
    return !Hierarchy::isBaseOf(*part, *owner) && reach.pointsAt(holder, *part->type);
  };
  // An object with a destructor mostly owns the numbers or text that it points at.
  const bool viewsData = std::ranges::any_of(held.scalars, [&](const std::string& pointee) {
    return holder.hasTrivialDestructor ||
           (pointee.starts_with("const ") && (call.constructs() || call.intent == Intent::Sets));
  });
  return viewsData || std::ranges::any_of(owned.parts, isPointedAt) ||
         (operand.is(Sort::Object) && std::ranges::any_of(owned.pointees, isPointedAt));
}

bool mayPointAt(const Call& call, const Operand& product, const Operand& operand) {
  const Record* holder = product.record();
  if (holder == nullptr || (isDeclaredOwner(*holder) && !operand.is(Sort::Callback) &&
                            !(operand.is(Sort::Object) && operand.isPointer()))) {
    return false;
  }
  if (operand.is(Sort::Callback)) return true;
  if (operand.is(Sort::Object)) return objectMayPointAt(call, *holder, operand);
  if (isUsedInPlace(call, *holder, operand)) return true;
  Reach& reach = call.builder.inputs.reach;
  const Reach::Holdings& holdings = reach.holdingsOf(*holder);
  if (call.constructs() &&
      (operand.is(Sort::Carried) ? holdings.isOpaque() : holdings.hasPointers())) {
    return true;
  }
  // A result with a destructor, such as a status, has text of its own.
  if (operand.is(Sort::Text) && !holder->hasTrivialDestructor) return false;
  const bool isPointer = product.type->isIndirect();
  if (isPointer &&
      (call.intent == Intent::Drops || (isUserData(operand) && !operand.isMutableAddress()))) {
    return false;
  }
  return reach.pointsAt(*holder, pointeeOf(call, operand)) ||
         mayPointInside(call, *holder, operand);
}

bool subjectMayKeep(const Call& call, const Operand& operand) {
  if (call.operation.kind == Operation::Kind::Write) return operand.isPointer();
  const Operand* subject = call.subject();
  if (subject != call.mutableSubject() || call.intent == Intent::Drops) return false;
  if (operand.is(Sort::Callback)) return true;
  if (subject == nullptr) {
    return operand.is(Sort::Object)
               ? call.stores() && (operand.isPointer() || operand.record()->isPolymorphic)
               : call.intent == Intent::Sets && call.operands.size() == 1 && operand.isPointer();
  }
  const Record& keeper = *subject->record();
  if (operand.is(Sort::Object)) return mayKeepObject(call, keeper, operand);
  const auto isNew = [&](const Operand& product) { return call.isNew(product); };
  if (std::ranges::none_of(call.made, isNew) && isUsedInPlace(call, keeper, operand)) return true;
  if (!call.stores()) {
    // As in a parser's start(text), or a printer's open(tag).
    return operand.is(Sort::Text) &&
           call.builder.inputs.reach.pointsAt(keeper, pointeeOf(call, operand)) &&
           (call.intent == Intent::Opens ||
            holdsOnlyOne(call.builder.inputs.reach, keeper, pointeeOf(call, operand)));
  }
  if (operand.is(Sort::Carried) || operand.is(Sort::Reference)) {
    return call.builder.inputs.reach.pointsAt(keeper, operand.type->target()) ||
           (call.intent == Intent::Sets && mayPointInside(call, keeper, operand));
  }
  return mayKeepData(call, keeper, operand);
}

void limitKeep(const Call& call, const Operand& operand, Keep& keep) {
  const Operand* subject = call.subject();
  if (operand.holder == kReceiver || &operand == subject) return;
  const Operand* first = &call.operands[subject == nullptr ? 0 : 1];
  const bool isKey = first->type->is(Type::Kind::Integer) || first->type->is(Type::Kind::Enum);
  if (subject != nullptr && call.intent != Intent::Adds && !operand.is(Sort::Callback) &&
      (holdsOnlyOne(call.builder.inputs.reach, *subject->record(), pointeeOf(call, operand)) ||
       (call.made.empty() && !call.stores() && !isKey &&
        isUsedInPlace(call, *subject->record(), operand)))) {
    keep.isLatestOnly = true;
    return;
  }
  if (call.intent != Intent::Sets && call.intent != Intent::Binds) return;
  const bool isAlone = std::ranges::all_of(call.operands, [&](const Operand& other) {
    return &other == subject || &other == &operand || accompanies(call, other, operand);
  });
  keep.isLatestOnly = isAlone && call.intent == Intent::Sets;
  // As in bind_text(statement, index, text, length), which a loop calls without end.
  const bool isNext = &operand == first + 1 || operand.is(Sort::Callback);
  if (!isAlone && isKey && isNext && !operand.is(Sort::Object)) {
    keep.isLatestOnly = true;
    keep.key = first->holder;
  }
}

}  // namespace cxxtract
