#include "mapping/bind/route.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/bind/stub_code.h"
#include "mapping/families/families.h"

namespace cxxtract {
namespace {

std::vector<std::string> dependenciesOf(const Form& form) {
  std::vector<std::string> all = form.result.dependencies;
  for (const Argument& argument : form.arguments) {
    all.insert(all.end(), argument.crossing.dependencies.begin(),
               argument.crossing.dependencies.end());
  }
  return all;
}

bool isPlainCCall(const Form& form) {
  const Function* function = form.operation->function;
  return function != nullptr && function->hasCLinkage && !function->hasBody &&
         !function->symbol.empty() && function->kind == Function::Kind::Free &&
         function->operatorSymbol.empty() && !form.omitsDefaults() && form.result.isDirect &&
         std::ranges::all_of(form.arguments,
                             [](auto& argument) { return argument.crossing.isDirect; });
}

bool copiesAnObject(const Form& form) {
  return std::ranges::any_of(form.arguments, [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    const Crossing::Sort sort = argument.crossing.sort;
    return (sort == Crossing::Sort::Object || sort == Crossing::Sort::Carried) &&
           argument.crossing.as == "T" && !isPlain(*parameter->type->record);
  });
}

std::variant<Link, Skip> stubLink(Context& context, const Form& form) {
  std::string stub = offerStub(context, form, form.operation->expression);
  std::optional<Skip> failure = context.pieces.failureOf(stub);
  const std::string& exact = form.operation->exactExpression;
  if (failure && failure->detail.find("ambiguous") != std::string::npos && !exact.empty() &&
      !form.omitsDefaults()) {
    stub = offerStub(context, form, exact);
    failure = context.pieces.failureOf(stub);
  }
  if (!failure) {
    const StubFacts* facts = context.pieces.factsOf(stub);
    return Link{form, facts != nullptr && !facts->bytecode.empty() ? "bytecode" : "stub", stub,
                true, facts};
  }
  // A class may claim to be copyable and not be.
  if (failure->reason == "does-not-compile" && !form.style.isMoving && copiesAnObject(form)) {
    Style moving = form.style;
    moving.isMoving = true;
    auto moved = stubLink(context, restyled(context, form, moving));
    if (std::holds_alternative<Link>(moved)) return moved;
  }
  return *failure;
}

}  // namespace

std::variant<Link, Skip> linkOf(Context& context, const Form& form) {
  const Operation& operation = *form.operation;
  if (operation.declaration != nullptr) {
    if (auto skip = context.rules.skipOf(*operation.declaration)) return *skip;
  }
  if (auto failure = context.pieces.failureOf(dependenciesOf(form))) return *failure;
  if (operation.fillsFields || operation.kind == Operation::Kind::Allocate)
    return Link{form, "offset"};

  std::string symbol;
  if (form.isAtOffset()) {
    symbol = operation.place.value_or(Place{}).symbol;
    if (symbol.empty()) return Link{form, "offset"};
  } else if (isPlainCCall(form)) {
    symbol = operation.function->symbol;
  } else {
    return stubLink(context, form);
  }
  if (auto failure = context.pieces.failureOfSymbol(symbol)) return *failure;
  return Link{form, "symbol", symbol};
}

std::vector<std::string> piecesOf(Context& context, const Form& form) {
  const auto linked = stubLink(context, form);
  const Link* link = std::get_if<Link>(&linked);
  std::vector<std::string> pieces = dependenciesOf(form);
  pieces.push_back(link != nullptr ? link->symbol
                                   : offerStub(context, form, form.operation->expression));
  return pieces;
}

void useLink(Context& context, const Link& link) {
  for (const std::string& dependency : dependenciesOf(link.form)) context.pieces.use(dependency);
  if (link.isStub) {
    context.pieces.use(link.symbol);
  } else if (!link.symbol.empty()) {
    context.pieces.useSymbol(link.symbol);
  }
}

int constOperandsOf(const Form& form) {
  const Type* receiver = form.operation->receiver;
  int count = receiver != nullptr && receiver->inner->isConst ? 1 : 0;
  for (const Argument& argument : form.arguments) {
    const Crossing& crossing = argument.crossing;
    if (crossing.sort == Crossing::Sort::Object &&
        (crossing.as == "T" || crossing.as.starts_with("const")))
      ++count;
  }
  return count;
}

ReportEntry* entryOf(Context& context, const Operation& operation) {
  if (operation.reportKind.empty()) return nullptr;
  ReportEntry& entry = context.report.entryOf(*operation.declaration, operation.reportKind);
  if (const Function* function = operation.function) {
    entry.isTemplated = entry.isTemplated || !function->templateArguments.empty();
    entry.isImplicit = function->isImplicit;
  }
  return &entry;
}

void reportSkip(Context& context, const Operation& operation, const Skip& skip, bool isPartial) {
  const Function* function = operation.function;
  if (operation.reportKind.empty()) return;
  Skip reason = context.rules.skipOf(*operation.declaration).value_or(skip);
  if (function != nullptr && function->isTried && reason.reason == "does-not-compile") {
    reason = {
        "uninstantiated",
        "Its template arguments were a guess: choose others with --instantiate. " + reason.detail};
  }
  if (function != nullptr && function->isRequested && !isPartial && reason.reason != "excluded") {
    throw UserError(
        fmt::format("--instantiate: {} cannot be bound. {}", function->signature, reason.detail));
  }
  if (!isPartial) {
    Reporter::skip(*entryOf(context, operation), reason);
    return;
  }
  const bool isWrite = operation.kind == Operation::Kind::Write || operation.name == "set";
  context.report.skipPart(*operation.declaration, isWrite ? "assignment" : "one of its overloads",
                          reason);
}

}  // namespace cxxtract
