#include "mapping/lifetimes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/lifetimes/in_place.h"
#include "mapping/lifetimes/ties.h"

namespace cxxtract {
namespace {

JavaCode holdersElement(std::string_view name, const std::set<int>& holders) {
  std::vector<JavaCode> values;
  for (const int holder : holders) {
    const char* constant = holder == kReceiver ? "RECEIVER"
                           : holder == kResult ? "RESULT"
                                               : "GLOBAL";
    values.push_back(holder >= 0 ? std::to_string(holder)
                                 : metadataClass("Holder") + '.' + constant);
  }
  return listElement(name, values);
}

/// As in `Ptr<T>(T*)`, of a smart pointer whose shape is not one of the standard ones.
bool isPutInSmartPointer(const Call& call, const Operand& operand) {
  const Function* function = call.operation.function;
  if (function == nullptr || function->parent == nullptr || !operand.isPointer() ||
      call.operation.parameters.size() != 1 ||
      (!call.constructs() && call.intent != Intent::Sets)) {
    return false;
  }
  const Record& pointer = *function->parent;
  const auto yieldsIt = [&](const Function* member) {
    return member->operatorSymbol == "->" && member->result->target().record == operand.record();
  };
  const auto pointsAtIt = [&](const Record* part) {
    return part->smartPointer ||
           (hasWord(part->name, {"ptr"}) && std::ranges::any_of(part->functions, yieldsIt));
  };
  return !pointer.hasTrivialDestructor && !pointer.templateArguments.empty() &&
         !hasWord(pointer.name, {"guarded", "observer", "tracking", "weak"}) &&
         std::ranges::any_of(Hierarchy::ancestors(pointer), pointsAtIt);
}

/// Puts ties into annotations and sentences.
class Writer {
 public:
  Writer(PlanBuilder& builder, const Form& form, const StubFacts* facts,
         const std::vector<std::string>& names)
      : call_(builder, form, facts), names_(&names) {
    lifetimes_.ofArguments.resize(form.arguments.size());
  }

  Lifetimes write() {
    // The binder ties a field to its object by itself.
    const bool readsInPlace =
        call_.operation.kind == Operation::Kind::Read && call_.form.isAtOffset();
    for (const Operand& operand : call_.operands) {
      if (!readsInPlace && !writeHandover(operand)) writeTies(operand);
      const bool isOutPointer = operand.is(Crossing::Sort::Reference) &&
                                operand.isMutableAddress() &&
                                operand.type->inner->is(Type::Kind::Pointer);
      if (isOutPointer) writeOwnership(operand);
    }
    if (call_.result.isPointer()) writeOwnership(call_.result);
    return std::move(lifetimes_);
  }

 private:
  [[nodiscard]] std::string nameOf(int holder) const {
    if (holder >= 0) return names_->at(static_cast<size_t>(holder));
    if (holder == kGlobal) return "the library";
    return holder == kReceiver ? "this object" : "the result";
  }

  [[nodiscard]] std::string namesOf(const std::set<int>& holders) const {
    std::vector<std::string> names;
    names.reserve(holders.size());
    for (const int holder : holders) names.push_back(nameOf(holder));
    return fmt::to_string(fmt::join(names, " and "));
  }

  void add(const Operand& operand, JavaCode annotation, const std::string& sentence) {
    (operand.holder >= 0 ? lifetimes_.ofArguments[static_cast<size_t>(operand.holder)]
                         : lifetimes_.ofMethod)
        .push_back(std::move(annotation));
    lifetimes_.guesses.push_back(sentence.starts_with("the ") || sentence.starts_with("this ")
                                     ? capitalised(sentence)
                                     : sentence);
  }

  bool writeHandover(const Operand& operand) {
    if (!operand.is(Crossing::Sort::Object)) return false;
    const std::string name = nameOf(operand.holder);
    const bool isFreedHere = call_.operands.size() == 1 && call_.operation.function != nullptr &&
                             call_.builder.inputs.rules.isFreeFunction(*call_.operation.function);
    if (call_.isListed(operand, call_.rule.destroys) || isFreedHere) {
      add(operand, annotation("Destroyed"), fmt::format("Destroys {}.", name));
      return true;
    }
    if (call_.isListed(operand, call_.rule.adopts) ||
        (operand.parameter != nullptr && operand.parameter->isOwnershipTaken) ||
        (!call_.rule.keeps && isPutInSmartPointer(call_, operand))) {
      add(operand, annotation("Adopted"), fmt::format("C++ takes over {}.", name));
      return true;
    }
    return false;
  }

  void writeTies(const Operand& operand) {
    const std::string name = nameOf(operand.holder);
    Keep keep = keepOf(call_, operand);
    const std::set<int> borrowers = borrowersOf(call_, operand, keep);
    if (!borrowers.empty()) {
      const bool isDefault = borrowers == std::set{kResult};
      add(operand, annotation("Lends", {isDefault ? "" : holdersElement("to", borrowers)}),
          fmt::format("{} is borrowed from {}.", namesOf(borrowers), name));
      for (const int borrower : borrowers) keep.holders.erase(borrower);
    }
    if (!keep.holders.empty()) writeKeep(operand, keep);
    if (const std::set<int> sharers = sharersOf(call_, operand, keep); !sharers.empty()) {
      add(operand, annotation("Shares", {holdersElement("with", sharers)}),
          fmt::format("{} keeps what {} keeps.", namesOf(sharers), name));
    }
  }

  void writeKeep(const Operand& operand, const Keep& keep) {
    // Overloads of one setter replace each other's value.
    const Operation& operation = call_.operation;
    const std::string slot = fmt::format(
        "{}#{}",
        operation.declaration == nullptr ? operation.label : operation.declaration->qualifiedName,
        operand.holder);
    add(operand,
        annotation("Kept", {holdersElement("by", keep.holders),
                            textElement("slot", keep.isLatestOnly ? slot : ""),
                            element("key", keep.key ? std::to_string(*keep.key) : "")}),
        fmt::format("{} keeps {}{}{}, judging by {}.", namesOf(keep.holders),
                    keep.isLatestOnly ? "the latest " : "", nameOf(operand.holder),
                    keep.key ? " for each " + nameOf(*keep.key) : "", keep.evidence));
  }

  void writeOwnership(const Operand& product) {
    const std::string name = nameOf(product.holder);
    const Rule& rule = call_.rule;
    const bool isObject = product.record() != nullptr;
    // Memory is owned only on the user's word, as nothing tells Java when the program frees it.
    const bool givesObject =
        std::ranges::any_of(call_.made, [](const Operand& one) { return one.record() != nullptr; });
    const bool isFirstMemory = !givesObject && (rule.result || rule.free) &&
                               (product.holder == kResult || !call_.result.isPointer());
    if (call_.ownsResult() && (isObject || isFirstMemory)) {
      add(product, annotation("Owned", {textElement("free", freeSymbol(call_.builder, rule))}),
          fmt::format("Java owns {}.", name));
    } else if (isObject) {
      lifetimes_.guesses.push_back(
          fmt::format("Java does not free {}; if the caller should, use Cpp.own.", name));
    }
  }

  Call call_;
  const std::vector<std::string>* names_;
  Lifetimes lifetimes_;
};

}  // namespace

Lifetimes lifetimesOf(PlanBuilder& builder, const Form& form, const StubFacts* facts,
                      const std::vector<std::string>& names) {
  if (form.operation->statesLifetimes) {
    return {.ofArguments = std::vector<std::vector<JavaCode>>(form.arguments.size())};
  }
  return Writer(builder, form, facts, names).write();
}

std::string freeSymbol(PlanBuilder& builder, const Rule& rule) {
  if (!rule.free) return "";
  std::string symbol = *rule.free;
  for (const Function& function : builder.inputs.api.functions) {
    if (function.qualifiedName != *rule.free || function.parameters.size() != 1) continue;
    if (function.hasCLinkage && !function.hasBody) {
      symbol = function.symbol;
      continue;
    }
    Piece stub = makeStub(
        function.qualifiedName, {"void* handle"},
        fmt::format("{}({});\nreturn 0;", function.callee,
                    replaced(castTo(builder, *function.parameters[0].type), "@value", "handle")),
        builder.inputs.language());
    const std::string name = builder.stubs.offer(std::move(stub));
    if (builder.stubs.failureOf(name)) break;
    builder.stubs.use(name);
    return name;
  }
  if (builder.stubs.failureOfSymbol(symbol)) {
    throw UserError(
        fmt::format("{}:{}: free = \"{}\" names no function of one pointer that is linked",
                    rule.position.file, rule.position.line, *rule.free));
  }
  builder.stubs.useSymbol(symbol);
  return symbol;
}

bool mayKeepAddress(PlanBuilder& builder, const Operation& operation, size_t parameter) {
  const Parameter& given = operation.parameters[parameter];
  const Type& target = given.type->target();
  if (!given.type->is(Type::Kind::Reference) || operation.function == nullptr ||
      !(target.isNumber() || isStandardString(target))) {
    return false;
  }
  if (const auto& keeps = builder.inputs.rules.of(operation.declaration).keeps) {
    return std::ranges::find(*keeps, std::to_string(parameter + 1)) != keeps->end();
  }
  if (given.isLifetimeBound || !given.capturedBy.empty() || saysNoCopy(*operation.function))
    return isStandardString(target);
  const auto canPointAtIt = [&](const Type& holder) {
    if (!holder.is(Type::Kind::Record)) return false;
    const Record& record = *holder.record;
    if (target.isNumber()) {
      return std::ranges::any_of(record.storedTypes,
                                 [&](const Type* stored) {
                                   return stored->is(Type::Kind::Reference) &&
                                          stored->inner->unqualified == target.unqualified;
                                 }) ||
             (record.hasTrivialDestructor &&
              builder.inputs.reach.holdingsOf(record).hasOpaquePointer &&
              operation.parameters.size() == 1 && operation.kind == Operation::Kind::Construct);
    }
    return builder.inputs.reach.pointsAt(record, target) ||
           builder.inputs.reach.pointsAt(
               record, *builder.types.constOf(textCharacterOf(*target.unqualified)));
  };
  const bool mayChange = operation.receiver != nullptr && !operation.receiver->inner->isConst;
  return canPointAtIt(*operation.result) || (mayChange && canPointAtIt(*operation.receiver->inner));
}

}  // namespace cxxtract
