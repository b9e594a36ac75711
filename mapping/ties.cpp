#include "mapping/ties.h"

#include <algorithm>

#include "mapping/families/families.h"
#include "mapping/spelling.h"

namespace cxxtract {
namespace {

using Sort = Crossing::Sort;

bool isMutableAddress(const Operand& operand) {
  return operand.type->isIndirect() && !operand.type->inner->isConst;
}

/// What a pointer to this operand's data points at.
const Type& pointeeOf(Context& context, const Operand& operand) {
  if (operand.sort != Sort::Text || operand.type->is(Type::Kind::Pointer)) {
    return operand.type->target();
  }
  const Type* character = textCharacterOf(*operand.type);
  if (character == nullptr) character = textCharacterOf(*context.types.stringType());
  return *context.types.constOf(character);
}

}  // namespace

const Record* Operand::record() const {
  const Type& target = type->target().target();
  if (!target.is(Type::Kind::Record)) return nullptr;
  const auto& smart = target.record->smartPointer;
  return smart && smart->pointee->is(Type::Kind::Record) ? smart->pointee->record : target.record;
}

bool Operand::isAddress() const {
  if (sort == Sort::Object || sort == Sort::Carried) return type->isIndirect();
  return sort != Sort::Value;
}

bool Operand::bringsObjectBack() const {
  if (sort != Sort::Reference || record() == nullptr || !isMutableAddress(*this)) return false;
  return type->inner->is(Type::Kind::Pointer) || type->inner->record->smartPointer;
}

Ties::Ties(Context& context, const Form& form, const StubFacts* facts)
    : context_(&context),
      operation_(form.operation.get()),
      rule_(&context.rules.of(operation_->declaration)),
      result_{kResult, operation_->result, form.result.sort} {
  if (operation_->receiver != nullptr) {
    operands_.push_back({kReceiver, operation_->receiver});
    if (operation_->isReceiverAParameter)
      operands_[0].parameter = operation_->function->parameters.data();
  }
  for (const Argument& argument : form.arguments) {
    if (const Parameter* parameter = form.parameterOf(argument)) {
      operands_.push_back({static_cast<int>(&argument - form.arguments.data()), parameter->type,
                           argument.crossing.sort, parameter});
    }
  }
  for (size_t i = 0; facts != nullptr && i < std::min(operands_.size(), facts->slots.size()); ++i) {
    operands_[i].facts = &facts->slots[i];
  }
  if (operation_->kind == Operation::Kind::Read && operation_->stored.type != nullptr &&
      result_.type->is(Type::Kind::Record)) {
    result_.type = context.types.referenceTo(result_.type);
  }
  if (result_.sort != Sort::Value && result_.sort != Sort::Text) made_.push_back(result_);
  for (const Operand& operand : operands_) {
    if (operand.bringsObjectBack()) made_.push_back(operand);
  }
  intent_ = intent();
}

Ties::Intent Ties::intent() const {
  if (operation_->kind == Operation::Kind::Write) return Intent::Sets;
  if (operation_->function == nullptr) return Intent::Other;
  const Function& function = *operation_->function;
  if (function.operatorSymbol == "=") return Intent::Sets;
  // A method starts with its verb; a C function starts with its library's name.
  const std::vector<std::string> words = wordsOf(function.name);
  const std::string verbs = function.parent != nullptr && !words.empty() ? words[0] : function.name;
  if (hasWord(verbs, {"set", "bind", "reset", "assign", "init", "initialize", "install", "use"})) {
    return Intent::Sets;
  }
  return hasWord(verbs, {"add", "append", "attach", "connect", "enqueue", "insert", "push",
                         "register", "subscribe"})
             ? Intent::Adds
             : Intent::Other;
}

/// The object that the call works on: the receiver, or the handle that a free function takes first.
const Operand* Ties::subject() const {
  if (operands_.empty() || operation_->kind == Operation::Kind::Construct) return nullptr;
  const Operand& first = operands_[0];
  return first.holder == kReceiver ||
                 (first.sort == Sort::Object && isMutableAddress(first) && operands_.size() > 1)
             ? &first
             : nullptr;
}

int Ties::defaultKeeper() const {
  if (subject() != nullptr) return subject()->holder;
  const bool makesObject = !made_.empty() && made_[0].record() != nullptr;
  return makesObject ? made_[0].holder : kGlobal;
}

bool Ties::isListed(const Operand& operand, const std::vector<std::string>& names) const {
  std::string name = "this";
  if (operand.holder != kReceiver) {
    name = operation_->kind == Operation::Kind::Write
               ? "this"
               : std::to_string(operand.parameter - operation_->parameters.data() +
                                (operation_->isReceiverAParameter ? 2 : 1));
  } else if (operation_->kind == Operation::Kind::Write) {
    return false;
  } else if (operation_->isReceiverAParameter) {
    name = "1";
  }
  return std::ranges::find(names, name) != names.end();
}

bool Ties::isResultOwned() const {
  if (rule_->result) return rule_->result == Rule::Ownership::Owned;
  return rule_->free || (operation_->function != nullptr && operation_->function->returnsOwnership);
}

bool Ties::isBorrowed(const Operand& made) const {
  const Type& type = made.holder == kResult ? *made.type : *made.type->inner;
  if (type.is(Type::Kind::Pointer) && made.record() != nullptr) return !isResultOwned();
  if (!type.is(Type::Kind::Record)) return true;
  if (operation_->kind == Operation::Kind::Construct || type.record->isGslOwner) return false;
  const Reach::Holdings& holdings = context_->reach.holdingsOf(*type.record);
  // A container of raw pointers is owned, but what Java takes from it is not.
  const bool isView =
      type.record->hasTrivialDestructor ||
      (made.sort == Sort::Carried && !holdings.hasSmartPointer && !holdings.pointees.empty());
  return type.record->isGslPointer || (isView && holdings.hasPointers());
}

bool Ties::keepByStatement(const Operand& operand, Tie& tie) const {
  if (rule_->keeps) {
    tie.evidence = "a rule";
    if (!isListed(operand, *rule_->keeps)) return true;
    const bool isSubject = &operand == subject();
    tie.keptBy = {isSubject ? (made_.empty() ? kGlobal : made_[0].holder) : defaultKeeper()};
    return true;
  }
  const Parameter* parameter = operand.parameter;
  const bool isBound = parameter != nullptr ? parameter->isLifetimeBound
                                            : operation_->function != nullptr &&
                                                  operation_->function->isReceiverLifetimeBound;
  tie.evidence = "an attribute";
  if (isBound)
    (isBorrowed(result_) && operand.sort == Sort::Object ? tie.lendsTo : tie.keptBy)
        .insert(kResult);
  if (parameter == nullptr) return isBound;
  for (const int holder : parameter->capturedBy) {
    const auto named = std::ranges::find_if(operands_, [&](const Operand& other) {
      return holder >= 0 && other.parameter == &operation_->parameters[static_cast<size_t>(holder)];
    });
    tie.keptBy.insert(named != operands_.end() ? named->holder
                      : holder == -1           ? defaultKeeper()
                                               : kGlobal);
  }
  return isBound || parameter->isNoEscape || !parameter->capturedBy.empty();
}

bool Ties::keepByBody(const Operand& operand, Tie& tie) const {
  if (operand.facts == nullptr || operand.facts->capture == Capture::Unknown) return false;
  tie.evidence = "its inline body";
  for (const int slot : operand.facts->storedIn) {
    int holder = slot == -2 ? defaultKeeper() : kResult;
    if (slot >= 0 && static_cast<size_t>(slot) < operands_.size()) {
      holder = operands_[static_cast<size_t>(slot)].holder;
    }
    if (holder != operand.holder) tie.keptBy.insert(holder);
  }
  if (operand.facts->isReturned && operand.sort != Sort::Object && !made_.empty()) {
    tie.keptBy.insert(made_[0].holder);
  }
  return true;
}

/// Whether a new object, or a view, can hold on to the operand.
bool Ties::mayPointAt(const Operand& made, const Operand& operand) const {
  const Record* holder = made.record();
  if (holder == nullptr) return false;
  const Reach::Holdings& holdings = context_->reach.holdingsOf(*holder);
  const bool isConstruction = operation_->kind == Operation::Kind::Construct;
  if (operand.sort == Sort::Callback) return true;
  if (operand.sort == Sort::Object) {
    const Record& given = *operand.record();
    if (isConstruction && Hierarchy::isBaseOf(given, *holder) && operands_.size() == 1 &&
        !operand.type->is(Type::Kind::Pointer)) {
      return false;
    }
    if (holdings.isOpaque() ||
        (isConstruction && given.isPolymorphic && context_->reach.leadsTo(*holder, given))) {
      // Settings and keys come as plain const structs, and are copied.
      return isConstruction || !isPlain(given) || isMutableAddress(operand) ||
             context_->reach.pointsAt(*holder, operand.type->target());
    }
  } else if (isConstruction) {
    return holdings.hasPointers() && (operand.sort != Sort::Carried || holdings.isOpaque() ||
                                      context_->reach.pointsAt(*holder, operand.type->target()));
  } else if (!holder->hasTrivialDestructor && operand.sort == Sort::Text) {
    return false;
  }
  return context_->reach.pointsAt(*holder, pointeeOf(*context_, operand));
}

bool Ties::subjectMayKeep(const Operand& operand) const {
  if (operation_->kind == Operation::Kind::Write) return operand.type->is(Type::Kind::Pointer);
  const Operand* holder = subject();
  if (holder != nullptr && !isMutableAddress(*holder)) return false;
  if (operand.sort == Sort::Callback) return true;
  const bool isPointer = operand.type->is(Type::Kind::Pointer);
  const bool isPolymorphic = operand.sort == Sort::Object && operand.record()->isPolymorphic;
  if (holder == nullptr) {
    return operand.sort == Sort::Object ? isPointer && intent_ != Intent::Other
                                        : intent_ == Intent::Sets && operands_.size() == 1;
  }
  const Record& keeper = *holder->record();
  if (isPolymorphic && (isPointer || intent_ != Intent::Other)) {
    return context_->reach.leadsTo(keeper, *operand.record());
  }
  if (intent_ == Intent::Other || (operand.record() == &keeper && !isPointer)) return false;
  const Reach::Holdings& holdings = context_->reach.holdingsOf(keeper);
  Tie limited;
  limitKeeping(operand, limited);
  // A doubt is cheap where only the latest is kept; a list that only grows needs better evidence.
  if (operand.sort == Sort::Object) {
    return context_->reach.pointsAt(keeper, operand.type->target()) ||
           (holdings.isOpaque() && (limited.keepsLatestOnly || isPointer));
  }
  if (operand.sort == Sort::Carried || operand.sort == Sort::Reference) {
    return context_->reach.pointsAt(keeper, operand.type->target());
  }
  return limited.keepsLatestOnly
             ? holdings.isOpaque() || !holdings.scalars.empty()
             : intent_ == Intent::Sets &&
                   context_->reach.pointsAt(keeper, pointeeOf(*context_, operand));
}

void Ties::keepByTypes(const Operand& operand, Tie& tie) const {
  tie.evidence = "the types";
  if (operand.bringsObjectBack()) return;
  for (const Operand& made : made_) {
    const bool borrows = isBorrowed(made);
    // A borrowed pointer leads to an object that was there before, unless a free function made it.
    const bool isNew = !borrows || !made.type->isIndirect() || subject() == nullptr;
    if (isNew && !(borrows && operand.sort == Sort::Object) && mayPointAt(made, operand)) {
      tie.keptBy.insert(made.holder);
    }
  }
  if (&operand != subject() && operation_->kind != Operation::Kind::Construct &&
      subjectMayKeep(operand) && (subject() != nullptr || tie.keptBy.empty())) {
    tie.keptBy.insert(subject() != nullptr ? subject()->holder : kGlobal);
  }
}

void Ties::limitKeeping(const Operand& operand, Tie& tie) const {
  if (intent_ != Intent::Sets) return;
  // What comes before the value is its key; lengths and flags come after it.
  std::vector<const Operand*> keys;
  for (const Operand& other : operands_) {
    if (&other == &operand) break;
    if (&other != subject()) keys.push_back(&other);
  }
  const bool isKeyItself =
      operand.sort == Sort::Text && &operand != &operands_.back() &&
      !(&operand + 1)->type->is(Type::Kind::Bool) &&
      !hasWord((&operand + 1)->parameter->name, {"len", "length", "size", "n"}) && keys.empty();
  tie.keepsLatestOnly = !isKeyItself && std::ranges::all_of(keys, [](const Operand* key) {
    return key->sort == Sort::Object || key->sort == Sort::Buffer || key->sort == Sort::Callback;
  });
  if (operand.sort != Sort::Object && keys.size() == 1 &&
      (keys[0]->type->is(Type::Kind::Integer) || keys[0]->type->is(Type::Kind::Enum))) {
    tie.keepsLatestOnly = true;
    tie.key = keys[0]->holder;
  }
}

void Ties::lend(const Operand& operand, Tie& tie) const {
  const bool holdsObjects = operand.sort == Sort::Object || operand.sort == Sort::Carried;
  if (!holdsObjects || operand.record() == nullptr) return;
  const Record& lender = *operand.record();
  if (!operand.type->isIndirect() && !context_->reach.holdingsOf(lender).hasPointers()) return;
  for (const Operand& made : made_) {
    if (!isBorrowed(made)) continue;
    const bool isReturned = operand.facts != nullptr && operand.facts->isReturned;
    bool reaches = made.record() == nullptr ? operation_->receiver == nullptr
                                            : context_->reach.leadsTo(lender, *made.record());
    if (made.record() != nullptr && !made.type->isIndirect()) {
      const auto& pointees = context_->reach.holdingsOf(*made.record()).pointees;
      reaches = reaches || operation_->receiver == nullptr ||
                std::ranges::any_of(pointees, [&](const Record* pointee) {
                  return context_->reach.leadsTo(lender, *pointee);
                });
    }
    // Java's own temporaries, such as a list copied for the call, have nothing to lend.
    if (operand.holder == kReceiver || isReturned || (reaches && operand.sort == Sort::Object)) {
      tie.lendsTo.insert(made.holder);
      tie.keptBy.erase(made.holder);
    }
  }
}

void Ties::share(const Operand& operand, Tie& tie) const {
  const Record* source = operand.record();
  if (source == nullptr || (operand.sort != Sort::Object && operand.sort != Sort::Carried)) return;
  const Reach::Holdings& given = context_->reach.holdingsOf(*source);
  if (!given.hasPointers()) return;
  const auto canTakeOver = [&](const Operand& holder) {
    if (holder.record() == nullptr) return false;
    const Reach::Holdings& held = context_->reach.holdingsOf(*holder.record());
    return held.isOpaque() || held.parts.contains(source) ||
           (holder.record()->hasTrivialDestructor && held.hasPointers()) ||
           std::ranges::any_of(given.pointees, [&](const Record* pointee) {
             return context_->reach.pointsAt(*holder.record(), *pointee->type);
           });
  };
  for (const Operand& made : made_) {
    const bool isNew = !isBorrowed(made) || subject() == nullptr;
    if (isNew && !tie.keptBy.contains(made.holder) && canTakeOver(made)) {
      tie.sharedWith.insert(made.holder);
    }
  }
  const Operand* holder = subject();
  if (holder == nullptr || holder == &operand || !isMutableAddress(*holder) ||
      tie.keptBy.contains(holder->holder)) {
    return;
  }
  const bool storesSuch = context_->reach.holdingsOf(*holder->record()).parts.contains(source);
  if (intent_ == Intent::Sets ? canTakeOver(*holder) : storesSuch)
    tie.sharedWith.insert(holder->holder);
}

Tie Ties::tieOf(const Operand& operand) const {
  Tie tie;
  if (!keepByStatement(operand, tie) && operand.isAddress() && !keepByBody(operand, tie)) {
    keepByTypes(operand, tie);
  }
  lend(operand, tie);
  share(operand, tie);
  if (!tie.keptBy.empty() && !tie.keptBy.contains(kResult)) limitKeeping(operand, tie);
  return tie;
}

}  // namespace cxxtract
