#include "mapping/lifetimes/call.h"

#include <algorithm>

#include "mapping/families/smart_pointers.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/lifetimes/fields.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;

Intent intentOf(const Operation& operation) {
  if (operation.kind == Operation::Kind::Write) return Intent::Sets;
  if (operation.function == nullptr) return Intent::Other;
  const Function& function = *operation.function;
  if (function.operatorSymbol == "=") return Intent::Sets;
  // A method starts with its verb; a C function starts with its library's name.
  const std::vector<std::string> words = wordsOf(function.name);
  const std::string verbs = function.parent != nullptr && !words.empty() ? words[0] : function.name;
  if (hasWord(verbs, {"assign", "init", "initialize", "reset", "set"})) return Intent::Sets;
  if (hasWord(verbs, {"bind", "install", "use", "with"})) return Intent::Binds;
  if (hasWord(verbs, {"delete", "destroy", "detach", "disconnect", "erase", "find", "free",
                      "lookup", "release", "remove", "unregister", "unsubscribe"})) {
    return Intent::Drops;
  }
  if (hasWord(verbs, {"begin", "enter", "open", "start"})) return Intent::Opens;
  return hasWord(verbs, {"add", "append", "attach", "connect", "declare", "define", "enqueue",
                         "insert", "prepend", "push", "register", "subscribe", "track", "watch"})
             ? Intent::Adds
             : Intent::Other;
}

/// Tells `set_logger(Logger*)`, which stores its argument, from `stream_reset(Stream*)`.
bool storesFirstArgument(const Function& function, const std::vector<Operand>& operands) {
  const bool takesMore = std::any_of(operands.begin() + 1, operands.end(),
                                     [](const Operand& other) { return other.isAddress(); });
  if (takesMore) return false;
  if (hasWord(function.name, {"install", "register", "subscribe"})) return true;
  if (operands.size() > 1 || !hasWord(function.name, {"add", "attach", "push", "set", "use"})) {
    return false;
  }
  const Record& given = *operands[0].record();
  return given.isPolymorphic || function.parent != nullptr ||
         hasWord(function.name, {"current", "default", "global"}) ||
         hasWord(given.name, {wordsOf(function.name).back()});
}

bool hasSubject(const Operation& operation, const std::vector<Operand>& operands) {
  if (operands.empty() || operation.kind == Operation::Kind::Construct) return false;
  const Operand& first = operands[0];
  return first.holder == kReceiver ||
         (first.is(Sort::Object) && first.isMutableAddress() && operation.function != nullptr &&
          !storesFirstArgument(*operation.function, operands));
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

Call::Call(PlanBuilder& builder, const Form& form, const StubFacts* facts)
    : builder(builder),
      form(form),
      operation(*form.operation),
      rule(builder.inputs.rules.of(operation.declaration)),
      intent(intentOf(operation)),
      isAllInSight(facts != nullptr && facts->isCritical),
      result{kResult, operation.result, form.result.sort} {
  if (operation.receiver != nullptr) {
    Operand& receiver = operands.emplace_back(Operand{kReceiver, operation.receiver});
    if (operation.isReceiverAParameter) receiver.parameter = operation.function->parameters.data();
  }
  for (const Argument& argument : form.arguments) {
    if (const Parameter* parameter = form.parameterOf(argument)) {
      operands.push_back({static_cast<int>(&argument - form.arguments.data()), parameter->type,
                          argument.crossing.sort, parameter});
    }
  }
  for (size_t i = 0; facts != nullptr && i < std::min(operands.size(), facts->slots.size()); ++i) {
    operands[i].facts = &facts->slots[i];
  }
  if (operation.kind == Operation::Kind::Read && operation.stored.type != nullptr &&
      result.type->is(Type::Kind::Record)) {
    result.type = builder.types.referenceTo(result.type);
  }
  if (!result.is(Sort::Value) && !result.is(Sort::Text)) made.push_back(result);
  for (const Operand& operand : operands) {
    if (operand.bringsObjectBack()) made.push_back(operand);
  }
  hasSubject_ = hasSubject(operation, operands);
}

const Operand* Call::subject() const { return hasSubject_ ? operands.data() : nullptr; }

const Operand* Call::mutableSubject() const {
  const Operand* object = subject();
  return object != nullptr && object->isMutableAddress() ? object : nullptr;
}

bool Call::isListed(const Operand& operand, const std::vector<std::string>& names) const {
  const auto has = [&](const std::string& name) { return std::ranges::count(names, name) > 0; };
  // The rule for a field calls the value that is written to it `this`.
  if (operation.kind == Operation::Kind::Write) return operand.holder != kReceiver && has("this");
  if (operand.holder == kReceiver) return has(operation.isReceiverAParameter ? "1" : "this");
  return has(std::to_string(operand.parameter - operation.parameters.data() +
                            (operation.isReceiverAParameter ? 2 : 1)));
}

bool Call::ownsResult() const {
  if (rule.result) return rule.result == Rule::Ownership::Owned;
  return rule.free || (operation.function != nullptr && operation.function->returnsOwnership);
}

bool Call::isBorrowed(const Operand& product) const {
  const Type& type = product.holder == kResult ? *product.type : *product.type->inner;
  if (type.is(Type::Kind::Pointer) && product.record() != nullptr) return !ownsResult();
  if (!type.is(Type::Kind::Record)) return true;
  if (constructs() || type.record->smartPointer) return false;
  if (rule.result) return rule.result == Rule::Ownership::Borrowed;
  if (type.record->isGslPointer) return true;
  if (isDeclaredOwner(*type.record)) return false;
  const Reach::Holdings& holdings = builder.inputs.reach.holdingsOf(*type.record);
  // A container of raw pointers is owned, but what Java takes from it is not.
  return type.record->hasTrivialDestructor
             ? holdings.hasPointers()
             : product.is(Sort::Carried) && !holdings.pointees.empty();
}

bool Call::isNew(const Operand& product) const {
  // A borrowed pointer leads to an object that was there before, unless a free function made it.
  return !isBorrowed(product) || !product.type->isIndirect() || subject() == nullptr;
}

}  // namespace cxxtract
