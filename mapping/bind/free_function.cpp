#include "mapping/bind/free_function.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/forms/crossing.h"
#include "model/text.h"

namespace cxxtract {

namespace {

Piece stubFor(PlanBuilder& builder, const Function& function, const Record* freed) {
  std::vector<std::string> slots{"void* handle"};
  if (function.parameters.size() > 1) slots.emplace_back("void* context");
  std::vector<std::string> arguments;
  for (const Parameter& parameter : function.parameters) {
    const bool isObject = arguments.size() == freedParameterOf(function, freed);
    arguments.push_back(
        replaced(castTo(builder, *parameter.type), "@value", isObject ? "handle" : "context"));
  }
  return makeStub(function.qualifiedName, slots,
                  fmt::format("{}({});\nreturn 0;", function.callee, fmt::join(arguments, ", ")),
                  builder.inputs.language());
}

}  // namespace

std::string freeSymbol(PlanBuilder& builder, const Rule& rule, const Record* freed) {
  if (!rule.free) return "";
  const Function* function = builder.inputs.rules.freeFunctionOf(rule);
  if (function != nullptr && (!function->hasCLinkage || function->hasBody ||
                              function->hasOwnConvention || function->parameters.size() > 1)) {
    std::string stub = builder.stubs.offer(stubFor(builder, *function, freed));
    if (!builder.stubs.failureOf(stub)) {
      builder.stubs.use(stub);
      return stub;
    }
  } else if (std::string symbol = function == nullptr ? *rule.free : function->symbol;
             !builder.stubs.failureOfSymbol(symbol)) {
    builder.stubs.useSymbol(symbol);
    return symbol;
  }
  throw UserError(
      fmt::format("{}:{}: free = \"{}\" names no function of one pointer that is linked",
                  rule.position.file, rule.position.line, *rule.free));
}

}  // namespace cxxtract
