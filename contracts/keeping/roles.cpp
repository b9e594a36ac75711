#include "contracts/keeping/roles.h"

#include <algorithm>

#include "contracts/holdings/class_kinds.h"
#include "contracts/words/keeping_words.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

/// Tells `set_logger(Logger*)`, which stores its argument, from `stream_reset(Stream*)`.
bool storesFirstArgument(const Function& function, const std::vector<Operand>& operands) {
  const bool takesMore = std::any_of(operands.begin() + 1, operands.end(),
                                     [](const Operand& other) { return other.isAddress(); });
  if (takesMore) return false;
  if (hasWord(function.name, words::kRegisters)) return true;
  if (operands.size() > 1 || !hasWord(function.name, words::kMayRegister)) return false;
  const Record& given = *operands[0].record();
  return given.isPolymorphic || function.parent != nullptr ||
         hasWord(function.name, words::kProcessWide) ||
         hasWord(given.name, {wordsOf(function.name).back()});
}

bool hasSubject(const Signature& signature, const std::vector<Operand>& operands) {
  if (operands.empty() || signature.kind == Signature::Kind::Construct) return false;
  const Operand& first = operands[0];
  return first.holder == kReceiver ||
         (first.is(Sort::Object) && first.isMutableAddress() && signature.function != nullptr &&
          !storesFirstArgument(*signature.function, operands));
}

const Type& plainChar() {
  static const Type type{.kind = Type::Kind::Integer, .unqualified = &type, .display = "char"};
  return type;
}

}  // namespace

const Record* Operand::record() const {
  const Type& target = type->target().target();
  const SmartPointer* smart = smartPointerOf(target);
  if (smart != nullptr && smart->pointee->is(Type::Kind::Record)) return smart->pointee->record;
  return target.is(Type::Kind::Record) ? target.record : nullptr;
}

const SmartPointer* Operand::smartPointer() const {
  return is(Sort::Carried) || is(Sort::Reference) ? smartPointerOf(*type) : nullptr;
}

bool Operand::isAddress() const {
  return is(Sort::Object) || is(Sort::Carried) ? type->isIndirect() : !is(Sort::Value);
}

bool Operand::bringsObjectBack() const {
  return is(Sort::Reference) && record() != nullptr && isMutableAddress() &&
         (type->inner->is(Type::Kind::Pointer) || smartPointer() != nullptr);
}

Type Operand::pointee() const {
  if (!is(Sort::Text) || isPointer()) return type->target();
  const Type* character = textCharacterOf(*type);
  Type constant = character != nullptr ? *character : plainChar();
  constant.isConst = true;
  constant.display = "const " + constant.unqualified->display;
  return constant;
}

Roles::Roles(const Call& call, const DeclaredContract& declared, const RuleBook& rules,
             const HoldingsIndex& holdings, const StubFacts* facts)
    : signature(call.signature),
      declared(declared),
      rules(rules),
      rule(rules.of(signature.declaration)),
      holdings(holdings),
      intent(intentOf(signature)),
      isAllInSight(facts != nullptr && facts->isCritical),
      result{kResult, call.resultType, call.resultSort} {
  if (signature.receiver != nullptr) {
    Operand& receiver = operands.emplace_back(Operand{kReceiver, signature.receiver});
    if (signature.isReceiverAParameter) receiver.parameter = signature.function->parameters.data();
  }
  for (const Call::Argument& argument : call.arguments) {
    const Parameter& parameter = signature.parameters[argument.parameter];
    operands.push_back(
        {static_cast<int>(argument.parameter), parameter.type, argument.sort, &parameter});
  }
  for (size_t i = 0; facts != nullptr && i < std::min(operands.size(), facts->slots.size()); ++i) {
    operands[i].facts = &facts->slots[i];
  }
  if (!result.is(Sort::Value) && !result.is(Sort::Text)) made.push_back(result);
  for (const Operand& operand : operands) {
    if (operand.bringsObjectBack()) made.push_back(operand);
  }
  hasSubject_ = hasSubject(signature, operands);
}

const Operand* Roles::subject() const { return hasSubject_ ? operands.data() : nullptr; }

const Operand* Roles::mutableSubject() const {
  const Operand* object = subject();
  return object != nullptr && object->isMutableAddress() ? object : nullptr;
}

bool Roles::isListed(const Operand& operand, const std::vector<std::string>& names) const {
  const auto has = [&](const std::string& name) { return std::ranges::count(names, name) > 0; };
  // The rule for a field calls the value that is written to it `this`.
  if (signature.kind == Signature::Kind::Write) return operand.holder != kReceiver && has("this");
  if (operand.holder == kReceiver) return has(signature.isReceiverAParameter ? "1" : "this");
  return has(std::to_string(operand.holder + (signature.isReceiverAParameter ? 2 : 1)));
}

Claim<bool> Roles::ownsResult() const {
  if (rule.result) return {rule.result == Rule::Ownership::Owned, Evidence::Rule};
  if (rule.free) return {true, Evidence::Rule};
  const Function* function = signature.function;
  if (function != nullptr && function->returnsOwnership) return {true, Evidence::Attribute};
  return {};
}

bool Roles::isBorrowed(const Operand& product) const {
  const Type& type = product.holder == kResult ? *product.type : *product.type->inner;
  if (type.is(Type::Kind::Pointer) && product.record() != nullptr) return !ownsResult().value;
  if (!type.is(Type::Kind::Record)) return true;
  if (constructs() || type.record->smartPointer) return false;
  if (rule.result) return rule.result == Rule::Ownership::Borrowed;
  if (type.record->isGslPointer) return true;
  if (isDeclaredOwner(*type.record)) return false;
  const Holdings& held = holdings.of(*type.record);
  // A container of raw pointers is owned, but what Java takes from it is not.
  return type.record->hasTrivialDestructor ? held.hasPointers()
                                           : product.is(Sort::Carried) && !held.pointees.empty();
}

bool Roles::isNew(const Operand& product) const {
  // A borrowed pointer leads to an object that was there before, unless a free function made it.
  return !isBorrowed(product) || !product.type->isIndirect() || subject() == nullptr;
}

void addHolder(Claim<Holders>& holders, const Claim<int>& holder) {
  if (holder.evidence == Evidence::Default) return;
  if (holders.value.empty()) holders = {{}, holder.evidence, holder.guess};
  holders.value.insert(holder.value);
}

}  // namespace cxxtract
