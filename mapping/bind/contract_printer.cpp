#include "mapping/bind/contract_printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "mapping/bind/free_function.h"
#include "mapping/bind/route.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

Claim<Fate> fateOfArgument(const OperandContract& claims) {
  if (const Handover handover = claims.handover.value; handover != Handover::None) {
    return {handover == Handover::Adopted ? Fate::Adopted : Fate::Destroyed,
            claims.handover.evidence};
  }
  const Ownership ownership = claims.ownership.value;
  if (ownership != Ownership::Unstated) {
    return {ownership == Ownership::Borrowed ? Fate::Borrowed : Fate::Owned,
            claims.ownership.evidence};
  }
  return {claims.keptBy.value.empty() ? Fate::Transient : Fate::Kept, claims.keptBy.evidence};
}

Claim<Fate> fateOfResult(const Claim<Ownership>& ownership) {
  const bool isOwned = ownership.value == Ownership::Owned || ownership.value == Ownership::Callers;
  return {isOwned ? Fate::Owned : Fate::Borrowed, ownership.evidence};
}

}  // namespace

ContractPrinter::ContractPrinter(PlanBuilder& builder, const Form& form, Contract contract,
                                 const MemberScope& owner, JavaMethod& method)
    : builder_(&builder),
      form_(&form),
      owner_(&owner),
      contract_(std::move(contract)),
      method_(&method) {
  for (const Argument& argument : form.arguments) {
    if (form.parameterOf(argument) != nullptr) {
      parameters_.push_back(static_cast<int>(argument.index));
    }
  }
}

void ContractPrinter::printLifetimes() {
  printTies(kReceiver);
  for (const int parameter : parameters_) {
    printTies(parameter);
    printOwnership(parameter);
  }
  if (form_->operation->result->is(Type::Kind::Pointer)) printOwnership(kResult);
}

void ContractPrinter::printChecks() {
  for (const int parameter : parameters_) printNullability(parameter);
  printNullability(kResult);
  for (const Claim<LengthLink>& link : contract_.lengths) printLength(link.value);
  for (const int parameter : parameters_) printIndexBound(parameter);
  for (const int parameter : parameters_) printExtent(parameter);
  printExtent(kResult);
}

void ContractPrinter::printNotes() {
  std::vector<std::string>& notes = method_->doc.notes;
  if (contract_.result.ownership.value == Ownership::Owned &&
      !form_->operation->result->is(Type::Kind::Pointer)) {
    notes.emplace_back("Java owns the result: close it, or leave it to the collector.");
  }
  append(notes, sentences_);
  std::map<Evidence, Holders> transients;
  for (const auto& [operand, fate] : fates()) {
    if (fate.value == Fate::Transient && contract_.of(operand).lendsTo.value.empty()) {
      transients[fate.evidence].insert(operand);
    }
  }
  for (const auto& [evidence, operands] : transients) {
    notes.push_back(
        fmt::format("Uses {} only during the call{}.", namesOf(operands), judgingBy(evidence)));
  }
  append(notes, bounds_);
}

void ContractPrinter::printInto(ReportEntry& entry) const {
  entry.lifetimes = sentences_;
  const Operation& operation = *form_->operation;
  const int skipped = operation.isReceiverAParameter ? 1 : 0;
  for (const auto& [operand, fate] : fates()) {
    std::string subject = operand == kResult ? "result" : "this";
    if (operand != kResult && operand + skipped >= 0) {
      subject =
          operand < 0 ? operation.function->parameters[0].name : operation.parameters[operand].name;
      if (subject.empty()) subject = fmt::format("arg{}", operand + skipped + 1);
    }
    entry.contracts.push_back({subject, fate.value, fate.evidence});
  }
}

std::map<int, Claim<Fate>> ContractPrinter::fates() const {
  const Operation& operation = *form_->operation;
  std::map<int, Claim<Fate>> fates;
  if (operation.statesLifetimes) return fates;
  if (const Claim<Fate> fate = fateOfArgument(contract_.receiver); fate.value != Fate::Transient) {
    fates[kReceiver] = fate;
  }
  for (const int parameter : parameters_) {
    const Claim<Fate> fate = fateOfArgument(contract_.of(parameter));
    if (operation.parameters[parameter].type->isIndirect() || fate.value != Fate::Transient) {
      fates[parameter] = fate;
    }
  }
  if (operation.result->isIndirect() || contract_.result.ownership.value != Ownership::Unstated) {
    fates[kResult] = fateOfResult(contract_.result.ownership);
  }
  return fates;
}

std::string ContractPrinter::judgingBy(Evidence evidence) const {
  const Function* function = form_->operation->function;
  const bool isInline = evidence == Evidence::Source && function != nullptr && function->hasBody;
  return fmt::format(", judging by {}", isInline ? "its inline body" : inPlainWords(evidence));
}

std::string ContractPrinter::unlessStated(Evidence evidence) const {
  return evidence <= Evidence::Attribute ? "" : judgingBy(evidence);
}

std::optional<size_t> ContractPrinter::argumentAt(size_t parameter) const {
  const auto found = std::ranges::find(parameters_, static_cast<int>(parameter));
  if (found == parameters_.end()) return std::nullopt;
  return found - parameters_.begin();
}

int ContractPrinter::positionOf(int operand) const {
  return operand < 0 ? operand : static_cast<int>(argumentAt(operand).value());
}

Holders ContractPrinter::positionsOf(const Holders& holders) const {
  Holders positions;
  for (const int holder : holders) positions.insert(positionOf(holder));
  return positions;
}

std::string ContractPrinter::nameOf(int operand) const {
  if (operand >= 0) return method_->parameters[positionOf(operand)].name;
  if (operand == kGlobal) return "the library";
  return operand == kReceiver ? "this object" : "the result";
}

std::string ContractPrinter::namesOf(const Holders& holders) const {
  std::vector<std::string> names;
  for (const int holder : holders) names.push_back(nameOf(holder));
  return fmt::to_string(fmt::join(names, " and "));
}

Annotations& ContractPrinter::annotationsAt(int operand) {
  return operand < 0 ? method_->annotations : method_->parameters[positionOf(operand)].annotations;
}

void ContractPrinter::add(int operand, Annotation annotation, const std::string& sentence) {
  annotationsAt(operand).push_back(std::move(annotation));
  const bool startsWithName = !sentence.starts_with("the ") && !sentence.starts_with("this ");
  sentences_.push_back(startsWithName ? sentence : capitalised(sentence));
}

void ContractPrinter::printTies(int operand) {
  const OperandContract& claims = contract_.of(operand);
  const std::string name = nameOf(operand);
  printHandover(operand);
  if (claims.mayBeResult.value) annotationsAt(operand).emplace_back(at::Returned{});
  if (claims.keepsResult.value) {
    add(operand, at::KeepsResult{},
        fmt::format("{} keeps the result{}.", name, judgingBy(claims.keepsResult.evidence)));
  }
  if (claims.isReleased.value) {
    // Without a name it ends every keep, whichever call began it.
    const bool isStated = claims.isReleased.evidence == Evidence::Rule;
    add(operand,
        at::Released{positionOf(contract_.subject),
                     isStated ? "" : form_->operation->function->name},
        fmt::format("{} lets go of {}{}.", nameOf(contract_.subject), name,
                    unlessStated(claims.isReleased.evidence)));
  }
  if (const Holders& borrowers = claims.lendsTo.value; !borrowers.empty()) {
    const bool isDefault = borrowers == Holders{kResult};
    add(operand, at::Lends{isDefault ? Holders{} : positionsOf(borrowers)},
        fmt::format("{} is borrowed from {}.", namesOf(borrowers), name));
  }
  if (!claims.keptBy.value.empty()) printKeep(operand);
  if (const Holders& sharers = claims.sharesWith.value; !sharers.empty()) {
    add(operand, at::Shares{positionsOf(sharers)},
        fmt::format("{} keeps what {} keeps.", namesOf(sharers), name));
  }
}

void ContractPrinter::printHandover(int operand) {
  const Claim<Handover>& handover = contract_.of(operand).handover;
  const std::string rest = nameOf(operand) + unlessStated(handover.evidence) + '.';
  if (handover.value == Handover::Destroyed) {
    add(operand, at::Destroyed{}, "Destroys " + rest);
  } else if (handover.value == Handover::Adopted) {
    add(operand, at::Adopted{}, "C++ takes over " + rest);
  } else if (handover.value == Handover::MayBeFreed) {
    sentences_.push_back("May free " + rest);
  }
}

void ContractPrinter::printKeep(int operand) {
  const Claim<Holders>& keepers = contract_.of(operand).keptBy;
  const std::optional<Replacement>& replaced = contract_.of(operand).replaced.value;
  const std::optional<int> key = replaced ? replaced->key : std::nullopt;
  // Overloads of one setter replace each other's value.
  const Operation& operation = *form_->operation;
  const std::string slot = fmt::format(
      "{}#{}",
      operation.declaration == nullptr ? operation.label : operation.declaration->qualifiedName,
      positionOf(operand));
  add(operand,
      at::Kept{.by = positionsOf(keepers.value),
               .slot = replaced ? slot : "",
               .key = key ? std::optional(positionOf(*key)) : std::nullopt,
               .until = contract_.of(operand).undoneBy.value},
      fmt::format("{} keeps {}{}{}{}.", namesOf(keepers.value), replaced ? "the latest " : "",
                  nameOf(operand), key ? " for each " + nameOf(*key) : "",
                  judgingBy(keepers.evidence)));
}

void ContractPrinter::printOwnership(int operand) {
  const OperandContract& claims = contract_.of(operand);
  const Operation& operation = *form_->operation;
  const std::string name = nameOf(operand);
  const std::string evidence = unlessStated(claims.ownership.evidence);
  if (claims.ownership.value == Ownership::Owned) {
    const Type& type =
        operand == kResult ? *operation.result : *operation.parameters[operand].type->inner;
    const Record* made = type.target().record;
    const RuleBook& rules = builder_->inputs.rules;
    const std::optional<int> context = claims.freeContext;
    // A class names its own `free` function, unless that needs a context.
    const Rule& rule = context ? rules.freeingRuleOf(operation.declaration, made)
                               : rules.of(operation.declaration);
    add(operand,
        at::Owned{freeSymbol(*builder_, rule, made),
                  context ? std::optional(positionOf(*context)) : std::nullopt},
        fmt::format("Java owns {}{}.", name, evidence));
  } else if (claims.ownership.value == Ownership::Callers) {
    sentences_.push_back(
        fmt::format("The caller has to free {}{}; Java does not.", name, evidence));
  } else if (claims.ownership.value == Ownership::Borrowed) {
    sentences_.push_back(
        fmt::format("Java does not free {}; if the caller should, use Cpp.own.", name));
  }
}

void ContractPrinter::printNullability(int operand) {
  const Nullability nullability = contract_.of(operand).nullability.value;
  Annotations& annotations = annotationsAt(operand);
  // A type family may have said so already.
  if (nullability == Nullability::Unknown || hasAnnotation<at::NonNull>(annotations)) return;
  annotations.push_back(nullability == Nullability::Nullable ? Annotation(at::Nullable{})
                                                             : at::NonNull{});
}

void ContractPrinter::printLength(const LengthLink& link) {
  const std::optional<size_t> length = argumentAt(link.length);
  const std::optional<size_t> times = link.times ? argumentAt(*link.times) : std::nullopt;
  std::vector<size_t> arrays;
  std::vector<std::string> names;
  for (const size_t array : link.arrays) {
    if (const auto argument = argumentAt(array)) {
      arrays.push_back(*argument);
      names.push_back(method_->parameters[*argument].name);
    }
  }
  if (!length || arrays.empty()) return;
  JavaParameter& parameter = method_->parameters[*length];
  // Only the first element of an array or a Ref can be read as a length.
  if (parameter.type == memorySegment()) return;
  parameter.annotations.emplace_back(at::LengthOf{arrays, times});
  sentences_.push_back(
      fmt::format("{} may not exceed the length of {}.", parameter.name, fmt::join(names, " or ")));
}

std::optional<std::vector<std::string>> ContractPrinter::gettersOf(
    const Claim<Extent>& extent) const {
  std::vector<std::string> getters;
  for (const Declaration* member : extent.value.members) {
    const auto isBound = [&](const Form& form) {
      return std::holds_alternative<Route>(routeOf(*builder_, form));
    };
    const std::string name = builder_->inputs.rules.nameOf(*member);
    const auto found = owner_->visible.find(name + "()");
    if (found != owner_->visible.end() &&
        std::ranges::any_of(found->second.front()->group->forms, isBound)) {
      getters.push_back(name);
    } else if (extent.evidence == Evidence::Rule) {
      rejectRule(builder_->inputs.rules.of(form_->operation->declaration),
                 fmt::format("takes a length from {}, which is not bound", member->qualifiedName));
    } else {
      return std::nullopt;
    }
  }
  return getters;
}

void ContractPrinter::printIndexBound(int operand) {
  const Claim<Extent>& bound = contract_.of(operand).indexBound;
  const auto getters = gettersOf(bound);
  if (!bound.value.isKnown() || !getters) return;
  const std::string method = getters->empty() ? "" : getters->front();
  annotationsAt(operand).emplace_back(at::Index{bound.value.number, method});
  bounds_.push_back(
      fmt::format("{} must be less than {}.", nameOf(operand),
                  method.empty() ? std::to_string(*bound.value.number) : method + "()"));
}

void ContractPrinter::printExtent(int operand) {
  const Claim<Extent>& length = contract_.of(operand).length;
  const auto getters = gettersOf(length);
  if (!length.value.isKnown() || !getters) return;
  at::Product product{.constant = length.value.number, .methods = *getters};
  std::vector<std::string> factors;
  if (product.constant) factors.push_back(std::to_string(*product.constant));
  for (const size_t parameter : length.value.parameters) {
    const std::optional<size_t> argument = argumentAt(parameter);
    // Only the first element of an array or a Ref can be read as a length.
    if (!argument || method_->parameters[*argument].type == memorySegment()) return;
    product.parameters.push_back(*argument);
    factors.push_back(method_->parameters[*argument].name);
  }
  for (const std::string& getter : *getters) factors.push_back(getter + "()");
  const std::string count = fmt::to_string(fmt::join(factors, " * "));
  if (operand != kResult) {
    add(operand, product, fmt::format("{} needs at least {} elements.", nameOf(operand), count));
    return;
  }
  at::Length single{.value = product.constant};
  if (!product.parameters.empty()) single.parameter = product.parameters.front();
  if (!getters->empty()) single.method = getters->front();
  method_->annotations.push_back(factors.size() > 1 ? Annotation(product) : single);
  bounds_.push_back(fmt::format("The result has {} elements.", count));
}

}  // namespace cxxtract
