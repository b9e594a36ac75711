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

/// Not if the library has a function for that, nor if `delete` could miss a subclass's destructor.
bool isEndedByDelete(const Record& record, const Background& background) {
  const bool mayBeDerived =
      (record.isPolymorphic && !record.isFinal) || !background.hierarchy.subclasses(record).empty();
  const auto hasOwnEnd = [&](const Record* base) {
    return background.rules.isFreed(*base) || background.destroyers.hasDestroyer(*base);
  };
  return !record.smartPointer && (record.hasVirtualDestructor || !mayBeDerived) &&
         !background.destroyers.mayEndItself(record) &&
         std::ranges::none_of(Hierarchy::ancestors(record), hasOwnEnd);
}

/// Whether a rule says that the class which makes an object also destroys such objects.
bool isTakenBack(const Record& record, const Record* maker, const RuleBook& rules) {
  const auto destroysIt = [&](const Function* method) {
    const auto& destroyed = rules.of(method).destroys;
    return destroyed && std::ranges::any_of(*destroyed, [&](const std::string& position) {
             return position != "this" &&
                    method->parameters[std::stoul(position) - 1].type->target().record == &record;
           });
  };
  return maker != nullptr && std::ranges::any_of(maker->functions, destroysIt);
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

Roles::Roles(const Call& call, const DeclaredContract& declared, const Background& background,
             const CallFacts& facts)
    : signature(call.signature),
      declared(declared),
      background(background),
      rule(background.rules.of(signature.declaration)),
      holdings(background.holdings),
      code(facts.code),
      intent(intentOf(signature)),
      isAllInSight(facts.stub != nullptr && facts.stub->isAllInSight),
      result{kResult, call.resultType, call.resultSort},
      call_(&call) {
  if (signature.receiver != nullptr) {
    Operand& receiver = operands.emplace_back(Operand{kReceiver, signature.receiver});
    if (signature.isReceiverAParameter) receiver.parameter = signature.function->parameters.data();
  }
  for (const Call::Argument& argument : call.arguments) {
    const Parameter& parameter = signature.parameters[argument.parameter];
    operands.push_back(
        {static_cast<int>(argument.parameter), parameter.type, argument.sort, &parameter});
  }
  for (size_t i = 0; code != nullptr && i < std::min(operands.size(), code->operands.size()); ++i) {
    operands[i].code = &code->operands[i];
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

const Operand* Roles::operandAt(int holder) const {
  if (holder == kResult) return &result;
  const auto found = std::ranges::find(operands, holder, &Operand::holder);
  return found == operands.end() ? nullptr : &*found;
}

std::optional<Allocator> Roles::freshnessOf(const Operand& product) const {
  if (code == nullptr || rule.result || signature.kind != Signature::Kind::Call)
    return std::nullopt;
  if (product.holder == kResult) return product.isPointer() ? code->freshResult : std::nullopt;
  return product.code == nullptr ? std::nullopt : product.code->freshOut;
}

Claim<bool> Roles::isOwned(const Operand& product) const {
  if (rule.result) return {rule.result == Rule::Ownership::Owned, Evidence::Rule};
  if (rule.free) return {true, Evidence::Rule};
  const Function* function = signature.function;
  if (function == nullptr) return {};
  if (function->returnsOwnership) return {true, Evidence::Attribute};
  const Record* record = product.record();
  // What a C interface makes, even with `new`, its own functions have to free.
  if (freshnessOf(product) != Allocator::New || function->hasCLinkage || record == nullptr ||
      product.is(Sort::Buffer) || !isEndedByDelete(*record, background) ||
      isTakenBack(*record, function->parent, background.rules) || !call_->canDelete(*record)) {
    return {};
  }
  return {true, codeEvidence()};
}

bool Roles::isBorrowed(const Operand& product) const {
  const Type& type = product.holder == kResult ? *product.type : *product.type->inner;
  if (type.is(Type::Kind::Pointer) && product.record() != nullptr) return !isOwned(product).value;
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
