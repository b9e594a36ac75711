#include "contracts/keeping/keep_by_types.h"

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/in_place.h"
#include "contracts/keeping/replacement.h"
#include "contracts/words/keeping_words.h"
#include "model/hierarchy.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

Guess hasFieldFor(const Roles& call, const Record& holder, const Type& target) {
  return guessIf(call.holdings.pointsAt(holder, target), "declared-field");
}

Guess objectMayPointAt(const Roles& call, const Record& holder, const Operand& operand) {
  const HoldingsIndex& holdings = call.holdings;
  const Record& given = *operand.record();
  if (const Guess guess = hasFieldFor(call, holder, *given.type)) {
    const bool isCopy = call.constructs() && &given == &holder && call.operands.size() == 1;
    return guessIf(!isCopy || operand.isPointer(), guess);
  }
  const Function* function = call.signature.function;
  if (function != nullptr && operand.holder == kReceiver && holdings.of(holder).hasPointers() &&
      hasWord(function->name, words::kViews)) {
    return "view-by-name";
  }
  // One value computed from another takes over what that keeps, or a loop would build a chain.
  if (!operand.isPointer() && given.claimsCopyable && &given == &holder) return {};
  if (const Guess guess = mayPointInside(call, holder, operand)) return guess;
  const bool isOpaque = holdings.of(holder).isOpaque();
  if (call.constructs()) {
    return guessIf(isOpaque || (given.isPolymorphic && holdings.leadsTo(holder, given)),
                   "constructor");
  }
  if (isStringClass(holder)) return {};
  const bool isCopied = isSettings(given) || (isPlain(given) && !holdings.of(given).hasPointers());
  return guessIf(isOpaque && (operand.isMutableAddress() || !isCopied), "opaque-result");
}

bool isOpaque(const Roles& call, const Record& keeper) {
  // An override may have fields of its own.
  const Function* function = call.signature.function;
  return call.holdings.of(keeper).isOpaque() || (function != nullptr && function->isVirtual);
}

Guess setsViewOf(const Roles& call, const Record& keeper, const Operand& operand) {
  return call.intent == Intent::Sets ? mayPointInside(call, keeper, operand) : Guess();
}

Guess mayKeepObject(const Roles& call, const Record& keeper, const Operand& operand) {
  const HoldingsIndex& holdings = call.holdings;
  const Record& given = *operand.record();
  if (&given == &keeper && !operand.isPointer()) return {};
  if (given.isPolymorphic && (operand.isPointer() || call.stores())) {
    return guessIf(isOpaque(call, keeper) || holdings.leadsTo(keeper, given), "polymorphic-object");
  }
  if (!call.stores()) return {};
  if (const Guess guess = hasFieldFor(call, keeper, *given.type)) return guess;
  if (const Guess guess = setsViewOf(call, keeper, operand)) return guess;
  if (!operand.isMutableAddress() &&
      (isHandleValue(holdings, given) || isHandleValue(holdings, keeper))) {
    return {};
  }
  // A doubt is cheap where only the latest is kept; a list that only grows needs better evidence.
  return guessIf(isOpaque(call, keeper) && (operand.isPointer() || keepsLatestOnly(call, operand)),
                 "stored-object");
}

Guess mayKeepData(const Roles& call, const Record& keeper, const Operand& operand) {
  const Holdings& held = call.holdings.of(keeper);
  // Bytes with a length are copied as a rule, and a kept segment could not be closed.
  const bool isBlob =
      operand.isVoidPointer() && !operand.isMutableAddress() && call.isCounted(operand);
  const Guess declared =
      operand.isVoidPointer() ? Guess() : hasFieldFor(call, keeper, operand.pointee());
  if (!keepsLatestOnly(call, operand)) {
    // What is added is copied as a rule, but a lone writable number is a variable to work on later.
    const bool isVariable = operand.isMutableAddress() && operand.type->inner->isNumber() &&
                            operand.type->inner->size > 1 && !call.isCounted(operand);
    // Constant bytes that are added are copied too, unless the code is seen to store them.
    const bool isCopied = isBlob || (!operand.isMutableAddress() && operand.code != nullptr &&
                                     call.codeEvidence() == Evidence::Source);
    return guessIf(call.intent != Intent::Adds || isVariable, declared)
        .orElse(
            guessIf(operand.isVoidPointer() && !isCopied && isOpaque(call, keeper), "user-data"));
  }
  if (isHandleValue(call.holdings, keeper) || (isBlob && held.isHidden)) return declared;
  return guessIf(isOpaque(call, keeper) || !held.scalars.empty(), "stored-data");
}

/// As in a parser's start(text), or a printer's open(tag).
Guess mayWorkOnText(const Roles& call, const Record& keeper, const Operand& operand) {
  if (!operand.is(Sort::Text) || !call.holdings.pointsAt(keeper, operand.pointee())) return {};
  if (call.intent == Intent::Opens) return "opened-text";
  return guessIf(holdsOnlyOne(call.holdings, keeper, operand.pointee()), "only-text-field");
}

/// As in `write_async(stream, data, size, onDone)`.
bool isBesideCompletion(const Roles& call, const Operand& operand) {
  const auto completes = [&](const Operand& other) {
    return other.is(Sort::Callback) && (hasWord(other.parameter->name, words::kFinishesLater) ||
                                        hasWord(call.signature.name, words::kFinishesLater));
  };
  return (operand.is(Sort::Text) || operand.is(Sort::Buffer)) &&
         std::ranges::any_of(call.operands, completes);
}

bool libraryMayKeep(const Roles& call, const Operand& operand) {
  return operand.is(Sort::Object)
             ? call.stores() && (operand.isPointer() || operand.record()->isPolymorphic)
             : call.intent == Intent::Sets && call.operands.size() == 1 && operand.isPointer();
}

}  // namespace

Guess mayPointInside(const Roles& call, const Record& holder, const Operand& operand) {
  const Record* owner = operand.record();
  if (owner == nullptr || owner->hasTrivialDestructor || operand.smartPointer() != nullptr ||
      isDeclaredOwner(holder) || !operand.type->isIndirect() || operand.is(Sort::Text) ||
      operand.type->is(Type::Kind::RvalueReference) || Hierarchy::isBaseOf(*owner, holder) ||
      (operand.is(Sort::Object) && isSettings(*owner) && !call.constructs())) {
    return {};
  }
  const Holdings& held = call.holdings.of(holder);
  const Holdings& owned = call.holdings.of(*owner);
  const auto isPointedAt = [&](const Record* part) {
    return !Hierarchy::isBaseOf(*part, *owner) && call.holdings.pointsAt(holder, *part->type);
  };
  // An object with a destructor mostly owns the numbers or text that it points at.
  const bool viewsData = std::ranges::any_of(held.scalars, [&](const std::string& pointee) {
    return holder.hasTrivialDestructor ||
           (pointee.starts_with("const ") && (call.constructs() || call.intent == Intent::Sets));
  });
  return guessIf(viewsData || std::ranges::any_of(owned.parts, isPointedAt) ||
                     (operand.is(Sort::Object) && std::ranges::any_of(owned.pointees, isPointedAt)),
                 "points-inside");
}

Guess mayPointAt(const Roles& call, const Operand& product, const Operand& operand) {
  const Record* holder = product.record();
  if (holder == nullptr || (isDeclaredOwner(*holder) && !operand.is(Sort::Callback) &&
                            !(operand.is(Sort::Object) && operand.isPointer()))) {
    return {};
  }
  if (operand.is(Sort::Callback)) return "callback";
  // Behind a pointer there may be any subclass, and its destructor may need its maker.
  if (&operand == call.subject() && call.freshnessOf(product) && call.isOwned(product).value) {
    return "opaque-result";
  }
  if (operand.is(Sort::Object)) return objectMayPointAt(call, *holder, operand);
  if (const Guess guess = isUsedInPlace(call, *holder, operand)) return guess;
  const Holdings& held = call.holdings.of(*holder);
  if (call.constructs() && (operand.is(Sort::Carried) ? held.isOpaque() : held.hasPointers())) {
    return "constructor";
  }
  // A result with a destructor, such as a status, has text of its own.
  if (operand.is(Sort::Text) && !holder->hasTrivialDestructor) return {};
  if (product.type->isIndirect() &&
      (call.intent == Intent::Drops || (operand.isVoidPointer() && !operand.isMutableAddress()))) {
    return {};
  }
  return hasFieldFor(call, *holder, operand.pointee())
      .orElse(mayPointInside(call, *holder, operand));
}

Guess subjectMayKeep(const Roles& call, const Operand& operand) {
  if (call.signature.kind == Signature::Kind::Write) {
    return guessIf(operand.isPointer(), "pointer-field");
  }
  const Operand* subject = call.subject();
  if (subject != call.mutableSubject() || call.intent == Intent::Drops) return {};
  if (operand.is(Sort::Callback)) return "callback";
  if (subject == nullptr) return guessIf(libraryMayKeep(call, operand), "stored-by-library");
  const Record& keeper = *subject->record();
  if (operand.is(Sort::Object)) return mayKeepObject(call, keeper, operand);
  const auto isNew = [&](const Operand& product) { return call.isNew(product); };
  if (std::ranges::none_of(call.made, isNew)) {
    if (const Guess guess = isUsedInPlace(call, keeper, operand)) return guess;
  }
  if (isBesideCompletion(call, operand)) return "beside-completion";
  if (!call.stores()) return mayWorkOnText(call, keeper, operand);
  if (operand.is(Sort::Carried) || operand.is(Sort::Reference)) {
    return hasFieldFor(call, keeper, operand.type->target())
        .orElse(setsViewOf(call, keeper, operand));
  }
  return mayKeepData(call, keeper, operand);
}

}  // namespace cxxtract
