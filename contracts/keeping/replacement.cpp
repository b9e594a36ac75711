#include "contracts/keeping/replacement.h"

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/in_place.h"
#include "contracts/words/keeping_words.h"

namespace cxxtract {
namespace {

/// Whether an argument is a length, a flag or a context for a value, and not a key to it.
bool accompanies(const Roles& call, const Operand& other, const Operand& value) {
  if (other.type->is(Type::Kind::Bool)) {
    return !other.parameter->defaultArgument.empty() ||
           hasWord(other.parameter->name, words::kHoldingFlags);
  }
  if (other.is(Sort::Callback)) return !value.is(Sort::Object);
  if (other.isVoidPointer()) return value.is(Sort::Callback);
  return std::ranges::any_of(call.declared.lengths, [&](const Claim<LengthLink>& link) {
    return std::cmp_equal(link.value.length, other.holder) &&
           std::ranges::count(link.value.arrays, static_cast<size_t>(value.holder)) > 0;
  });
}

/// A parser remembers its place in the text that it was last given, or where that went wrong.
bool isProcessedInput(const Roles& call, const Operand& operand) {
  const bool mayBeOnePlace =
      call.subject() != nullptr || (operand.code != nullptr && operand.code->isInOneVariable);
  const std::string_view name = call.signature.name;
  if (!mayBeOnePlace || call.stores() || call.intent == Intent::Opens ||
      hasWord(name, words::kFinishesLater)) {
    return false;
  }
  // A database queues a request for the length of the call, and its removal is not seen.
  const bool isQueued = operand.code != nullptr && operand.code->pointer.isOutOfSight &&
                        !operand.code->pointer.holders.empty() && !operand.is(Sort::Callback) &&
                        !(operand.is(Sort::Object) && operand.record()->isAbstract);
  if (isQueued && hasWord(name, words::kConsumes)) return true;
  return (isQueued || operand.is(Sort::Text) || operand.is(Sort::Buffer)) &&
         hasWord(name, words::kProcesses);
}

Claim<std::optional<Replacement>> latest(Guess guess, std::optional<int> key = {}) {
  return guess.claims(std::optional(Replacement{key}));
}

}  // namespace

Claim<std::optional<Replacement>> replacementOf(const Roles& call, const Operand& operand) {
  const Operand* subject = call.subject();
  if (operand.holder == kReceiver || &operand == subject) return {};
  const Operand* first = &call.operands[subject == nullptr ? 0 : 1];
  const bool isKey = first->type->is(Type::Kind::Integer) || first->type->is(Type::Kind::Enum);
  if (subject != nullptr && call.intent != Intent::Adds && !operand.is(Sort::Callback)) {
    const Record& keeper = *subject->record();
    if (holdsOnlyOne(call.holdings, keeper, operand.pointee())) return latest("only-field");
    if (call.made.empty() && !call.stores() && !isKey && isUsedInPlace(call, keeper, operand)) {
      return latest("one-in-place");
    }
  }
  if (isProcessedInput(call, operand)) return latest("latest-input");
  if (call.intent != Intent::Sets && call.intent != Intent::Binds) return {};
  const bool isAlone = std::ranges::all_of(call.operands, [&](const Operand& other) {
    return &other == subject || &other == &operand || accompanies(call, other, operand);
  });
  if (isAlone) return latest(guessIf(call.intent == Intent::Sets, "setter"));
  // As in bind_text(statement, index, text, length), which a loop calls without end.
  const bool isNext = &operand == first + 1 || operand.is(Sort::Callback);
  return latest(guessIf(isKey && isNext && !operand.is(Sort::Object), "indexed-setter"),
                first->holder);
}

}  // namespace cxxtract
