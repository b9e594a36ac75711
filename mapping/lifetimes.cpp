#include "mapping/lifetimes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/families/families.h"
#include "mapping/spelling.h"
#include "mapping/ties.h"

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

/// Puts ties into annotations and sentences.
class Writer {
 public:
  Writer(Context& context, const Form& form, const StubFacts* facts,
         const std::vector<std::string>& names)
      : context_(&context),
        form_(&form),
        rule_(&context.rules.of(form.operation->declaration)),
        names_(&names),
        ties_(context, form, facts) {
    lifetimes_.ofArguments.resize(form.arguments.size());
  }

  Lifetimes write() {
    for (const Operand& operand : ties_.operands()) {
      if (operand.holder == kReceiver && form_->operation->kind == Operation::Kind::Read &&
          form_->isAtOffset()) {
        continue;
      }
      if (!writeHandover(operand)) writeTie(operand, ties_.tieOf(operand));
      if (operand.bringsObjectBack()) writeOwnership(operand);
    }
    if (ties_.result().type->is(Type::Kind::Pointer)) writeOwnership(ties_.result());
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
    lifetimes_.guesses.push_back(sentence.starts_with("th") ? capitalised(sentence) : sentence);
  }

  bool writeHandover(const Operand& operand) {
    if (operand.sort != Crossing::Sort::Object) return false;
    const Function* function = form_->operation->function;
    const bool isFreedHere = function != nullptr && operand.holder == 0 &&
                             context_->rules.of(operand.record()).free == function->qualifiedName;
    if (ties_.isListed(operand, rule_->destroys) || isFreedHere) {
      add(operand, annotation("Destroyed"), fmt::format("Destroys {}.", nameOf(operand.holder)));
      return true;
    }
    if (ties_.isListed(operand, rule_->adopts) ||
        (operand.parameter != nullptr && operand.parameter->isOwnershipTaken)) {
      add(operand, annotation("Adopted"),
          fmt::format("C++ takes over {}.", nameOf(operand.holder)));
      return true;
    }
    return false;
  }

  void writeTie(const Operand& operand, const Tie& tie) {
    const std::string name = nameOf(operand.holder);
    if (!tie.lendsTo.empty()) {
      const bool isDefault = tie.lendsTo == std::set{kResult};
      add(operand, annotation("Lends", {isDefault ? "" : holdersElement("to", tie.lendsTo)}),
          fmt::format("{} is borrowed from {}.", namesOf(tie.lendsTo), name));
    }
    if (!tie.keptBy.empty()) {
      // Overloads of one setter replace each other's value.
      const Operation& operation = *form_->operation;
      const std::string slot = fmt::format(
          "{}#{}",
          operation.declaration == nullptr ? operation.label : operation.declaration->qualifiedName,
          operand.holder);
      add(operand,
          annotation("Kept", {holdersElement("by", tie.keptBy),
                              textElement("slot", tie.keepsLatestOnly ? slot : ""),
                              element("key", tie.key ? std::to_string(*tie.key) : "")}),
          fmt::format("{} keeps {}{}{}, judging by {}.", namesOf(tie.keptBy),
                      tie.keepsLatestOnly ? "the latest " : "", name,
                      tie.key ? " for each " + nameOf(*tie.key) : "", tie.evidence));
    }
    if (!tie.sharedWith.empty()) {
      add(operand, annotation("Shares", {holdersElement("with", tie.sharedWith)}),
          fmt::format("{} keeps what {} keeps.", namesOf(tie.sharedWith), name));
    }
  }

  void writeOwnership(const Operand& made) {
    const std::string name = nameOf(made.holder);
    const bool isRawPointer = made.holder == kResult || made.type->inner->is(Type::Kind::Pointer);
    if (made.record() == nullptr || !isRawPointer) return;
    if (!ties_.isResultOwned()) {
      lifetimes_.guesses.push_back(
          fmt::format("Java does not free {}; if the caller should, use Cpp.own.", name));
      return;
    }
    add(made, annotation("Owned", {textElement("free", freeSymbol(*context_, *rule_))}),
        fmt::format("Java owns {}.", name));
  }

  Context* context_;
  const Form* form_;
  const Rule* rule_;
  const std::vector<std::string>* names_;
  Ties ties_;
  Lifetimes lifetimes_;
};

}  // namespace

Lifetimes lifetimesOf(Context& context, const Form& form, const StubFacts* facts,
                      const std::vector<std::string>& names) {
  if (form.operation->statesLifetimes) {
    return {.ofArguments = std::vector<std::vector<JavaCode>>(form.arguments.size())};
  }
  return Writer(context, form, facts, names).write();
}

std::string freeSymbol(Context& context, const Rule& rule) {
  if (!rule.free) return "";
  std::string symbol = *rule.free;
  for (const Function& function : context.api.functions) {
    if (function.qualifiedName != *rule.free || function.parameters.size() != 1) continue;
    if (function.hasCLinkage && !function.hasBody) {
      symbol = function.symbol;
      continue;
    }
    Piece stub = makeStub(
        function.qualifiedName, {"void* handle"},
        fmt::format("{}({});\nreturn 0;", function.callee,
                    replaced(castTo(context, *function.parameters[0].type), "@value", "handle")),
        context.language());
    const std::string name = context.pieces.offer(std::move(stub));
    if (context.pieces.failureOf(name)) break;
    context.pieces.use(name);
    return name;
  }
  if (context.pieces.failureOfSymbol(symbol)) {
    throw UserError(
        fmt::format("{}:{}: free = \"{}\" names no function of one pointer that is linked",
                    rule.position.file, rule.position.line, *rule.free));
  }
  context.pieces.useSymbol(symbol);
  return symbol;
}

bool mayKeepAddress(Context& context, const Operation& operation, size_t parameter) {
  const Parameter& given = operation.parameters[parameter];
  const Type& target = given.type->target();
  if (!given.type->is(Type::Kind::Reference) || operation.function == nullptr ||
      !(target.isNumber() || isStandardString(target))) {
    return false;
  }
  if (const auto& keeps = context.rules.of(operation.declaration).keeps) {
    return std::ranges::find(*keeps, std::to_string(parameter + 1)) != keeps->end();
  }
  if (given.isLifetimeBound || !given.capturedBy.empty()) return isStandardString(target);
  const auto canPointAtIt = [&](const Type& holder) {
    if (!holder.is(Type::Kind::Record)) return false;
    const Record& record = *holder.record;
    if (target.isNumber()) {
      return std::ranges::any_of(record.storedTypes,
                                 [&](const Type* stored) {
                                   return stored->is(Type::Kind::Reference) &&
                                          stored->inner->unqualified == target.unqualified;
                                 }) ||
             (record.hasTrivialDestructor && context.reach.holdingsOf(record).hasOpaquePointer &&
              operation.parameters.size() == 1 && operation.kind == Operation::Kind::Construct);
    }
    return context.reach.pointsAt(record, target) ||
           context.reach.pointsAt(record,
                                  *context.types.constOf(textCharacterOf(*target.unqualified)));
  };
  const bool mayChange = operation.receiver != nullptr && !operation.receiver->inner->isConst;
  return canPointAtIt(*operation.result) || (mayChange && canPointAtIt(*operation.receiver->inner));
}

}  // namespace cxxtract
