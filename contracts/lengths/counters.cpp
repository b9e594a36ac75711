#include "contracts/lengths/counters.h"

#include <algorithm>

#include "model/text.h"
#include "model/type_queries.h"

namespace cxxtract {

const Declaration* Counters::find(const Signature& signature, std::string_view name,
                                  bool isGuess) const {
  if (signature.receiver == nullptr || signature.receiver->inner->record == nullptr) return nullptr;
  const Record& record = *signature.receiver->inner->record;
  const bool needsConst = isGuess && signature.receiver->inner->isConst;
  const std::string wanted = lowerCase(name);
  const auto fits = [&](const Declaration& member, const Type& type) {
    // Java would call a derived class's, which may count something else.
    const auto hidesIt = [&](const Record* derived) {
      return derived != &record && std::ranges::any_of(derived->functions, [&](auto* method) {
               return method->name == member.name && !method->isVirtual && !method->isInherited;
             });
    };
    return type.is(Type::Kind::Integer) && isScalar(type) && lowerCase(member.name) == wanted &&
           member.access == Access::Public && !rules_->skipOf(member) &&
           (!isGuess || std::ranges::none_of(hierarchy_->descendants(record), hidesIt));
  };
  for (const Record* owner : Hierarchy::ancestors(record)) {
    for (const Function* method : owner->functions) {
      if (method->parameters.empty() && method->kind == Function::Kind::Method &&
          (method->isConst || !needsConst) && fits(*method, *method->result)) {
        return method;
      }
    }
    for (const Field* field : owner->fields) {
      if (fits(*field, *field->type)) return field;
    }
  }
  return nullptr;
}

}  // namespace cxxtract
