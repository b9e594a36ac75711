#include "contracts/keeping/keep_by_code.h"

#include <algorithm>
#include <utility>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/keep_by_types.h"
#include "contracts/words/keeping_words.h"

namespace cxxtract {
namespace {

/// For memory that code out of sight supplied.
int keeperElsewhere(const Roles& call, const Operand& operand) {
  const Operand* owner = call.constructs() ? &call.result : call.subject();
  return owner == nullptr || owner == &operand ? kGlobal : owner->holder;
}

/// Code cannot tell the nodes of two lists apart, but only a const receiver may yet change.
bool canBeStoredIn(const Roles& call, const Operand& operand) {
  return &operand == call.subject() || operand.isMutableAddress() ||
         (operand.is(Sort::Object) && !operand.type->isIndirect());
}

Holders holdersIn(const Roles& call, const Operand& operand, const Escape& escape) {
  Holders holders;
  for (const int place : escape.holders) {
    if (place == held_by::kGlobal) {
      holders.insert(kGlobal);
    } else if (place == held_by::kElsewhere) {
      holders.insert(keeperElsewhere(call, operand));
    } else if (place < 0 || std::cmp_greater_equal(place, call.operands.size())) {
      // The slot after the operands is the memory for the result.
      holders.insert(kResult);
    } else if (const Operand& other = call.operands[place]; canBeStoredIn(call, other)) {
      holders.insert(other.holder);
    }
  }
  return holders;
}

/// A copy of a standard string or container never has the address of its elements.
bool showsElements(const Operand& operand) {
  const std::optional<std::set<int>>& offsets = operand.code->copiedOffsets;
  const std::string& name = operand.record()->templateName;
  return (name == "std::basic_string" || name == "std::vector") && !operand.isMutableAddress() &&
         offsets && offsets->contains(0);
}

/// Whether a word that was copied out of an operand may point at memory that goes with it.
bool mayBeOwned(const Roles& call, const Operand& operand, int holder) {
  const Record& given = *operand.record();
  if (given.origin == Origin::Standard) return showsElements(operand);
  if (!mayOwnMemory(call.holdings, given) || isSettings(given)) return false;
  const Operand* keeper = call.operandAt(holder);
  if (keeper == nullptr) return false;
  if (call.isProduct(*keeper)) {
    if (keeper->record() == nullptr) return false;
    // A class that comes by value shows its fields. Behind a pointer there may be any.
    const bool isUnseen = keeper->type->isIndirect() && !call.isBorrowed(*keeper);
    return isUnseen || (call.isNew(*keeper) && mayPointAt(call, *keeper, operand));
  }
  // What one of its own class takes from it, it has copied or moved.
  if (keeper->record() == &given && (operand.isMutableAddress() || !operand.isPointer()))
    return false;
  // What can be copied may share its memory by a count.
  return keeper == call.mutableSubject() && (!isValueClass(given) || subjectMayKeep(call, operand));
}

bool joinsParent(const Roles& call, const Operand& other) {
  const Function* function = call.signature.function;
  return hasWord(other.parameter->name, words::kParents) ||
         (function != nullptr && hasWord(function->name, words::kParents));
}

/// Of two that point at each other only the container keeps, as a cycle would hide who deletes
/// whom.
bool isBackPointer(const Roles& call, const Operand& operand, const Operand& holder) {
  if (holder.code == nullptr ||
      !holdersIn(call, holder, holder.code->pointer).contains(operand.holder)) {
    return false;
  }
  if (&operand == call.subject()) return !joinsParent(call, holder);
  return &holder == call.subject() && joinsParent(call, operand);
}

/// Machine code has no types, and where its trail is lost it shows stores that cannot happen.
void discount(const Roles& call, const Operand& operand, Holders& holders) {
  const bool isSubject = &operand == call.subject();
  // An object that a library enters in its own lists takes itself out again.
  if (isSubject) holders.erase(kGlobal);
  if (!operand.code->pointer.isOutOfSight) return;
  for (const Operand& other : call.operands) {
    if (!call.isProduct(other) && (isSubject || other.record() == nullptr))
      holders.erase(other.holder);
  }
  if (holders.size() > 1) holders.erase(kGlobal);
  // Arguments that meet in one request seem each to be stored in all the others.
  const auto isArgument = [&](int holder) {
    return holder != kGlobal && !call.isProduct(*call.operandAt(holder));
  };
  if (call.subject() != nullptr && std::ranges::count_if(holders, isArgument) > 1) {
    std::erase_if(holders, isArgument);
    holders.insert(call.subject()->holder);
  }
}

}  // namespace

Holders storersOf(const Roles& call, const Operand& operand) {
  const OperandFacts& facts = *operand.code;
  Holders holders = holdersIn(call, operand, facts.pointer);
  if (call.codeEvidence() == Evidence::MachineCode) discount(call, operand, holders);
  if (operand.record() != nullptr && operand.type->isIndirect() &&
      !operand.type->is(Type::Kind::RvalueReference) && operand.smartPointer() == nullptr &&
      !operand.is(Sort::Text) && !operand.bringsObjectBack()) {
    for (const int holder : copiersOf(call, operand)) {
      if (mayBeOwned(call, operand, holder)) holders.insert(holder);
    }
  }
  for (const Operand& other : call.operands) {
    if (&other != &operand && holders.contains(other.holder) &&
        isBackPointer(call, operand, other)) {
      holders.erase(other.holder);
    }
  }
  return holders;
}

Claim<bool> isJoinedByResult(const Roles& call, const Operand& operand) {
  // Without the name it may be an observer or a guard, which has to end when it is closed.
  return guessIf(call.constructs() && operand.code != nullptr && operand.is(Sort::Object) &&
                     call.code->resultHolders.contains(&operand - call.operands.data()) &&
                     hasWord(operand.parameter->name, words::kParents),
                 "joins-parent")
      .claims(true);
}

Holders copiersOf(const Roles& call, const Operand& operand) {
  Holders holders = holdersIn(call, operand, operand.code->contents);
  holders.merge(holdersIn(call, operand, operand.code->deepContents));
  holders.erase(operand.holder);
  return holders;
}

bool isOnlyInspected(const Operand& operand) {
  const auto stays = [](const Escape& escape) { return escape.isOnlyRead() && !escape.isReturned; };
  return operand.code != nullptr && stays(operand.code->pointer) && stays(operand.code->contents) &&
         stays(operand.code->deepContents);
}

bool isSeenIn(const Roles& call, const Operand& operand, const Operand& product) {
  return operand.code != nullptr &&
         (holdersIn(call, operand, operand.code->pointer).contains(product.holder) ||
          copiersOf(call, operand).contains(product.holder));
}

}  // namespace cxxtract
