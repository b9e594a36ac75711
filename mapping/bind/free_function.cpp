#include "mapping/bind/free_function.h"

#include <fmt/format.h>

#include "mapping/forms/crossing.h"
#include "model/text.h"

namespace cxxtract {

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

}  // namespace cxxtract
