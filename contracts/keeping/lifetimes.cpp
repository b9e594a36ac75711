#include "contracts/keeping/lifetimes.h"

#include "contracts/keeping/keep_by_code.h"
#include "contracts/keeping/keepers.h"
#include "contracts/keeping/lending.h"
#include "contracts/keeping/ownership.h"
#include "contracts/keeping/replacement.h"
#include "contracts/keeping/undoing.h"

namespace cxxtract {
namespace {

void findTies(const Roles& call, const Operand& operand, int subject, OperandContract& contract) {
  contract.handover = handoverOf(call, operand);
  if (contract.handover.value != Handover::None) return;
  contract.keptBy = keepersOf(call, operand);
  Holders& keepers = contract.keptBy.value;
  contract.isReleased = isReleased(call, operand);
  if (contract.isReleased.value) keepers.erase(subject);
  if (keepers == Holders{subject}) {
    contract.replaced = replacementOf(call, operand);
    if (!contract.replaced.value) contract.undoneBy = undoerOf(call, operand);
  }
  contract.keepsResult = isJoinedByResult(call, operand);
  if (contract.keepsResult.value) keepers.erase(kResult);
  contract.mayBeResult = mayBeResult(call, operand);
  contract.lendsTo = borrowersOf(call, operand, contract.keptBy);
  for (const int borrower : contract.lendsTo.value) keepers.erase(borrower);
  contract.sharesWith = sharersOf(call, operand, keepers);
}

void findOwnership(const Roles& call, const Operand& product, Contract& contract) {
  OperandContract& claims = contract.of(product.holder);
  claims.ownership = ownershipOf(call, product);
  if (claims.ownership.value != Ownership::Owned) return;
  claims.freeContext = freeContextOf(call, product);
  if (claims.freeContext && !product.is(Sort::Text)) {
    addHolder(contract.of(*claims.freeContext).keptBy, {product.holder, Evidence::Rule});
  }
}

}  // namespace

void findLifetimes(const Roles& call, bool readsInPlace, Contract& contract) {
  if (call.subject() != nullptr) contract.subject = call.subject()->holder;
  for (const Operand& operand : call.operands) {
    if (!readsInPlace) findTies(call, operand, contract.subject, contract.of(operand.holder));
  }
  for (const Operand& operand : call.operands) findOwnership(call, operand, contract);
  findOwnership(call, call.result, contract);
}

}  // namespace cxxtract
