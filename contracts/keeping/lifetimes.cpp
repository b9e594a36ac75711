#include "contracts/keeping/lifetimes.h"

#include "contracts/keeping/keepers.h"
#include "contracts/keeping/lending.h"
#include "contracts/keeping/ownership.h"
#include "contracts/keeping/replacement.h"

namespace cxxtract {
namespace {

void findTies(const Roles& call, const Operand& operand, OperandContract& contract) {
  contract.handover = handoverOf(call, operand);
  if (contract.handover.value != Handover::None) return;
  contract.keptBy = keepersOf(call, operand);
  Holders& keepers = contract.keptBy.value;
  const int setter = call.subject() != nullptr ? call.subject()->holder : kGlobal;
  if (keepers == Holders{setter}) contract.replaced = replacementOf(call, operand);
  contract.lendsTo = borrowersOf(call, operand, contract.keptBy);
  for (const int borrower : contract.lendsTo.value) keepers.erase(borrower);
  contract.sharesWith = sharersOf(call, operand, keepers);
}

}  // namespace

void findLifetimes(const Roles& call, bool readsInPlace, Contract& contract) {
  for (const Operand& operand : call.operands) {
    OperandContract& claims = contract.of(operand.holder);
    if (!readsInPlace) findTies(call, operand, claims);
    claims.ownership = ownershipOf(call, operand);
  }
  contract.result.ownership = ownershipOf(call, call.result);
}

}  // namespace cxxtract
