#include "contracts/keeping/in_place.h"

#include "contracts/words/keeping_words.h"
#include "model/text.h"

namespace cxxtract {
namespace {

bool worksAtOnce(const std::string& name) {
  return hasWord(name, words::kCopies) ||
         (hasWord(name, words::kConsumes) && !hasWord(name, words::kOpen));
}

Guess opensData(const std::string& name, const Operand& operand) {
  if (hasWord(name, words::kBuffers) && hasWord(name, words::kOpensBuffer)) return "opened-buffer";
  // Kept text is only a copy, but an array is synchronised and a segment must stay open.
  const bool isWorthKeeping =
      operand.is(Sort::Text) || (operand.is(Sort::Buffer) && hasWord(name, words::kOpensMemory));
  return guessIf(isWorthKeeping && hasWord(name, words::kInMemory), "used-in-memory");
}

}  // namespace

bool saysNoCopy(const Function& function) {
  return lowerCase(replaced(function.name, "_", "")).find(words::kNoCopy) != std::string::npos;
}

Guess isUsedInPlace(const Roles& call, const Record& holder, const Operand& operand) {
  const Function* function = call.signature.function;
  if (function == nullptr || operand.is(Sort::Object) || call.intent == Intent::Drops) return {};
  const std::string& name = function->name;
  const Holdings& held = call.holdings.of(holder);
  if (!held.isOpaque() && !(held.hasPointers() && hasWord(name, words::kRaw))) return {};
  if (saysNoCopy(*function)) return "no-copy";
  if (!operand.isPointer() || worksAtOnce(name) || !call.isCounted(operand)) return {};
  return opensData(name, operand);
}

}  // namespace cxxtract
