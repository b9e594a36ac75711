#include "contracts/keeping/intent.h"

#include "contracts/words/keeping_words.h"

namespace cxxtract {

Intent intentOf(const Signature& signature) {
  if (signature.kind == Signature::Kind::Write) return Intent::Sets;
  if (signature.function == nullptr) return Intent::Other;
  const Function& function = *signature.function;
  if (function.operatorSymbol == "=") return Intent::Sets;
  // A method starts with its verb; a C function starts with its library's name.
  const std::vector<std::string> all = wordsOf(function.name);
  const std::string verbs = function.parent != nullptr && !all.empty() ? all[0] : function.name;
  if (hasWord(verbs, words::kSets)) return Intent::Sets;
  if (hasWord(verbs, words::kBinds)) return Intent::Binds;
  if (hasWord(verbs, words::kDrops)) return Intent::Drops;
  if (hasWord(verbs, words::kOpens)) return Intent::Opens;
  if (hasWord(verbs, words::kAdds)) return Intent::Adds;
  return hasWord(verbs, words::kFinds) ? Intent::Drops : Intent::Other;
}

}  // namespace cxxtract
