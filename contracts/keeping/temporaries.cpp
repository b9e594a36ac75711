#include "contracts/keeping/temporaries.h"

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "contracts/keeping/in_place.h"
#include "contracts/words/keeping_words.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

bool mayReferToNumber(const Signature& signature, const HoldingsIndex& holdings,
                      const Record& holder, const Type& number) {
  const auto refersToIt = [&](const Type* stored) {
    return stored->is(Type::Kind::Reference) && stored->inner->unqualified == number.unqualified;
  };
  return std::ranges::any_of(holder.storedTypes, refersToIt) ||
         (holder.hasTrivialDestructor && holdings.of(holder).hasOpaquePointer &&
          signature.parameters.size() == 1 && signature.kind == Signature::Kind::Construct);
}

Guess mayReferTo(const Signature& signature, const HoldingsIndex& holdings, const Type& holder,
                 const Type& target) {
  if (!holder.is(Type::Kind::Record)) return {};
  const Record& record = *holder.record;
  if (target.isNumber()) {
    return guessIf(mayReferToNumber(signature, holdings, record, target), "referred-number");
  }
  return guessIf(holdings.pointsAt(record, target) ||
                     holdings.pointsAtText(record, *textCharacterOf(*target.unqualified)),
                 "referred-string");
}

/// For a reference to a number or to a standard string.
Claim<bool> mayKeepAddress(const Signature& signature, const Rule& rule,
                           const HoldingsIndex& holdings, size_t index) {
  const Parameter& given = signature.parameters[index];
  const Type& target = given.type->target();
  const bool isString = isStandardString(target);
  if (!given.type->is(Type::Kind::Reference) || !(target.isNumber() || isString)) return {};
  if (rule.keeps) {
    return {std::ranges::count(*rule.keeps, std::to_string(index + 1)) > 0, Evidence::Rule};
  }
  if (given.isLifetimeBound || !given.capturedBy.empty()) return {isString, Evidence::Attribute};
  if (signature.kind != Signature::Kind::Construct &&
      isCoroutineResult(holdings, *signature.result)) {
    return Guess("coroutine").claims(true);
  }
  if (saysNoCopy(*signature.function)) return guessIf(isString, "no-copy").claims(true);
  Guess guess = mayReferTo(signature, holdings, *signature.result, target);
  if (!guess && signature.receiver != nullptr && !signature.receiver->inner->isConst) {
    guess = mayReferTo(signature, holdings, *signature.receiver->inner, target);
  }
  return guess.claims(true);
}

/// Whether something may still refer to an object of a string class when the call is over.
bool mayOutlast(const HoldingsIndex& holdings, const Function& function, const Record& string) {
  const Type& result = *function.result;
  const Record* given = result.target().record;
  if (result.isIndirect() ? given == nullptr || given == &string
                          : given != nullptr && given->hasTrivialDestructor &&
                                !holdings.of(*given).scalars.empty()) {
    return true;
  }
  return function.parent != nullptr && holdings.pointsAt(*function.parent, *string.type);
}

}  // namespace

void findOutliving(const Signature& signature, const Rule& rule, const HoldingsIndex& holdings,
                   DeclaredContract& contract) {
  if (signature.function == nullptr) return;
  for (size_t i = 0; i < signature.parameters.size(); ++i) {
    const Record* made = convertibleClass(*signature.parameters[i].type);
    if (const Claim<bool> kept = mayKeepAddress(signature, rule, holdings, i); kept.value) {
      contract.outlivingCall.push_back({i, kept.evidence, kept.guess});
    } else if (made != nullptr && isStringClass(*made) &&
               mayOutlast(holdings, *signature.function, *made)) {
      contract.outlivingCall.push_back(Guess("referred-string-class").claims(i));
    }
  }
}

Claim<bool> isLentForCall(const Record& wrapper, const Declaration* taker, bool constructs,
                          const HoldingsIndex& holdings) {
  const Record* holder = taker == nullptr ? nullptr : taker->parent;
  const bool mayBeStored =
      holder != nullptr && (constructs || holdings.of(*holder).parts.contains(&wrapper));
  return guessIf(!mayBeStored && hasWord(wrapper.name, words::kCallableReferences),
                 "callable-reference")
      .claims(true);
}

}  // namespace cxxtract
