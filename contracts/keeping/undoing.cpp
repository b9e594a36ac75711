#include "contracts/keeping/undoing.h"

#include "contracts/words/guess.h"

namespace cxxtract {

Claim<std::string> undoerOf(const Roles& call, const Operand& operand) {
  const Function* function = call.signature.function;
  if (function == nullptr || !operand.is(Sort::Object)) return {};
  const Function* remover = call.background.removers.removerOf(*function, *operand.record());
  return remover == nullptr ? Claim<std::string>() : Guess("has-opposite").claims(remover->name);
}

Claim<bool> isReleased(const Roles& call, const Operand& operand) {
  if (call.rule.releases) return {call.isListed(operand, *call.rule.releases), Evidence::Rule};
  const Function* function = call.signature.function;
  if (function == nullptr || !operand.is(Sort::Object) || operand.code == nullptr ||
      &operand != &call.operands.back() || !isRemover(*function)) {
    return {};
  }
  // One that is stored, as in a list of those to remove later, is still needed.
  const bool isSought = !operand.code->soughtIn.empty() && operand.code->pointer.holders.empty();
  return guessIf(isSought, "seeks-and-removes").claims(true);
}

}  // namespace cxxtract
