#include "contracts/keeping/variable_arguments.h"

#include "contracts/words/guess.h"
#include "contracts/words/keeping_words.h"

namespace cxxtract {

Claim<bool> setsOptionOfHandle(const Function& function, const Rule& rule) {
  const bool isMethod = function.kind == Function::Kind::Method;
  if (!function.isVariadic || rule.keeps || function.parameters.size() != (isMethod ? 1U : 2U) ||
      function.kind == Function::Kind::Constructor) {
    return {};
  }
  const Type& first = *function.parameters.front().type;
  const Type& option = *function.parameters.back().type;
  const bool isHandle = first.is(Type::Kind::Pointer) && !first.inner->isConst &&
                        (first.inner->is(Type::Kind::Record) || first.inner->is(Type::Kind::Void));
  const bool fires = (isMethod ? !function.isConst : isHandle) &&
                     (option.is(Type::Kind::Integer) || option.is(Type::Kind::Enum)) &&
                     hasWord(function.name, words::kSetsOption);
  return guessIf(fires, "option-setter").claims(true);
}

}  // namespace cxxtract
