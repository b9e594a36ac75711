#include "mapping/bind/contract_printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "mapping/bind/free_function.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

std::string_view wordsFor(Evidence evidence) {
  switch (evidence) {
    case Evidence::Rule:
      return "a rule";
    case Evidence::Attribute:
      return "an attribute";
    case Evidence::Source:
      return "its inline body";
    default:
      return "the types";
  }
}

}  // namespace

ContractPrinter::ContractPrinter(PlanBuilder& builder, const Form& form, Contract contract,
                                 JavaMethod& method)
    : builder_(&builder), form_(&form), contract_(std::move(contract)), method_(&method) {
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
  printResultLength();
}

void ContractPrinter::printNotes() {
  std::vector<std::string>& notes = method_->doc.notes;
  if (contract_.result.ownership.value == Ownership::Owned &&
      !form_->operation->result->is(Type::Kind::Pointer)) {
    notes.emplace_back("Java owns the result: close it, or leave it to the collector.");
  }
  notes.insert(notes.end(), sentences_.begin(), sentences_.end());
  notes.insert(notes.end(), bounds_.begin(), bounds_.end());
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
  if (claims.handover.value == Handover::Destroyed) {
    add(operand, at::Destroyed{}, fmt::format("Destroys {}.", name));
  } else if (claims.handover.value == Handover::Adopted) {
    add(operand, at::Adopted{}, fmt::format("C++ takes over {}.", name));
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
               .key = key ? std::optional(positionOf(*key)) : std::nullopt},
      fmt::format("{} keeps {}{}{}, judging by {}.", namesOf(keepers.value),
                  replaced ? "the latest " : "", nameOf(operand),
                  key ? " for each " + nameOf(*key) : "", wordsFor(keepers.evidence)));
}

void ContractPrinter::printOwnership(int operand) {
  const Ownership ownership = contract_.of(operand).ownership.value;
  if (ownership == Ownership::Owned) {
    const Rule& rule = builder_->inputs.rules.of(form_->operation->declaration);
    add(operand, at::Owned{freeSymbol(*builder_, rule)},
        fmt::format("Java owns {}.", nameOf(operand)));
  } else if (ownership == Ownership::Borrowed) {
    sentences_.push_back(
        fmt::format("Java does not free {}; if the caller should, use Cpp.own.", nameOf(operand)));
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

void ContractPrinter::printIndexBound(int operand) {
  const Extent& bound = contract_.of(operand).indexBound.value;
  std::string limit;
  if (const auto* number = std::get_if<std::uint64_t>(&bound.source)) {
    limit = std::to_string(*number);
    annotationsAt(operand).emplace_back(at::Index{.value = *number});
  } else if (const auto* member = std::get_if<Extent::OfMember>(&bound.source)) {
    limit = member->name + "()";
    annotationsAt(operand).emplace_back(at::Index{.method = member->name});
  } else {
    return;
  }
  bounds_.push_back(fmt::format("{} must be less than {}.", nameOf(operand), limit));
}

void ContractPrinter::printResultLength() {
  const Extent& length = contract_.result.length.value;
  Annotations& annotations = method_->annotations;
  if (const auto* number = std::get_if<std::uint64_t>(&length.source)) {
    annotations.emplace_back(at::Length{.value = *number});
  } else if (const auto* parameter = std::get_if<Extent::OfParameter>(&length.source)) {
    const std::optional<size_t> argument = argumentAt(parameter->index);
    if (argument) annotations.emplace_back(at::Length{.parameter = argument});
  } else if (const auto* member = std::get_if<Extent::OfMember>(&length.source)) {
    annotations.emplace_back(at::Length{.method = member->name});
    if (!form_->declared.resultLength.value.isKnown()) {
      bounds_.push_back(fmt::format("The result has {}() elements.", member->name));
    }
  }
}

}  // namespace cxxtract
