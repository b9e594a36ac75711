#include "mapping/bind/route.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapping/bind/code_question.h"
#include "mapping/bind/stub_code.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"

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
  // A direct call fills up the registers and passes all of `...`, so it runs out of slots sooner.
  constexpr size_t kMostArguments = 80;
  const Function* function = form.operation->function;
  return function != nullptr && function->hasCLinkage && !function->hasBody &&
         !function->hasOwnConvention && form.arguments.size() <= kMostArguments &&
         !function->symbol.empty() && function->kind == Function::Kind::Free &&
         function->operatorSymbol.empty() && !form.omitsDefaults() && form.result.isDirect &&
         std::ranges::all_of(form.arguments,
                             [](auto& argument) { return argument.crossing.isDirect; });
}

bool copiesAnObject(const Form& form) {
  return std::ranges::any_of(form.arguments, [&](const Argument& argument) {
    const Parameter* parameter = form.parameterOf(argument);
    const Sort sort = argument.crossing.sort;
    return (sort == Sort::Object || sort == Sort::Carried) &&
           argument.crossing.as == CppShape::Base::Object && !isPlain(*parameter->type->record);
  });
}

std::variant<Route, Skip> stubRoute(PlanBuilder& builder, const Form& form) {
  std::string stub = offerStub(builder, form, form.operation->expression);
  std::optional<Skip> failure = builder.stubs.failureOf(stub);
  const std::string& exact = form.operation->exactExpression;
  if (failure && failure->detail.find("ambiguous") != std::string::npos && !exact.empty() &&
      !form.omitsDefaults()) {
    stub = offerStub(builder, form, exact);
    failure = builder.stubs.failureOf(stub);
  }
  if (!failure) {
    const StubFacts* facts = builder.stubs.factsOf(stub);
    return Route{form,  facts != nullptr && !facts->bytecode.empty() ? Via::Bytecode : Via::Stub,
                 stub,  true,
                 facts, builder.stubs.codeOf(stub)};
  }
  // A class may claim to be copyable and not be.
  if (failure->reason == SkipReason::DoesNotCompile && !form.style.isMoving &&
      copiesAnObject(form)) {
    FormStyle moving = form.style;
    moving.isMoving = true;
    auto moved = stubRoute(builder, restyled(builder, form, moving));
    if (std::holds_alternative<Route>(moved)) return moved;
  }
  return *failure;
}

/// Only a stub stops an exception short of Java, and in C only with the help of the support code.
std::variant<Route, Skip> catchingRoute(PlanBuilder& builder, const Form& form) {
  auto routed = stubRoute(builder, form);
  Route* route = std::get_if<Route>(&routed);
  if (!builder.inputs.isC() || route == nullptr || route->via == Via::Bytecode ||
      (route->facts != nullptr && route->facts->isAllInSight)) {
    return routed;
  }
  route->twin = std::exchange(route->symbol,
                              offerStub(builder, form, form.operation->expression, Catching::InC));
  if (auto failure = builder.stubs.failureOf(route->symbol)) return *failure;
  return routed;
}

}  // namespace

std::variant<Route, Skip> routeOf(PlanBuilder& builder, const Form& form) {
  const Operation& operation = *form.operation;
  if (operation.declaration != nullptr) {
    if (auto skip = builder.inputs.rules.skipOf(*operation.declaration)) return *skip;
  }
  if (auto failure = builder.stubs.failureOf(dependenciesOf(form))) return *failure;
  if (operation.fillsFields || operation.kind == Operation::Kind::Allocate)
    return Route{form, Via::Offset};

  std::string symbol;
  if (form.isAtOffset()) {
    symbol = operation.place.value_or(Place{}).symbol;
    if (symbol.empty()) return Route{form, Via::Offset};
  } else if (builder.inputs.rules.of(operation.declaration).unwinds == true) {
    return catchingRoute(builder, form);
  } else if (isPlainCCall(form)) {
    symbol = operation.function->symbol;
  } else {
    return stubRoute(builder, form);
  }
  if (auto failure = builder.stubs.failureOfSymbol(symbol)) return *failure;
  return Route{form, Via::Symbol, symbol, false, nullptr, builder.stubs.codeOf(symbol)};
}

std::vector<std::string> piecesOf(PlanBuilder& builder, const Form& form) {
  const auto routed = stubRoute(builder, form);
  const Route* route = std::get_if<Route>(&routed);
  std::vector<std::string> pieces = dependenciesOf(form);
  pieces.push_back(route != nullptr ? route->symbol
                                    : offerStub(builder, form, form.operation->expression));
  return pieces;
}

void useRoute(PlanBuilder& builder, const Route& route) {
  for (const std::string& dependency : dependenciesOf(route.form)) builder.stubs.use(dependency);
  if (route.isStub) {
    builder.stubs.use(route.symbol);
  } else if (!route.symbol.empty()) {
    builder.stubs.useSymbol(route.symbol);
  }
  if (!route.twin.empty()) builder.stubs.use(route.twin);
  if (auto question = questionAbout(route)) {
    builder.stubs.ask(route.twin.empty() ? route.symbol : route.twin, std::move(*question));
  }
}

}  // namespace cxxtract
