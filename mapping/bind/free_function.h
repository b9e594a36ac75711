// The function that a `free` rule names.
#pragma once

#include <string>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// Its symbol, which this puts in the plan; empty if the rule names none. It takes the
/// object, and then the context if it has one. `freed` is null for text and memory.
std::string freeSymbol(PlanBuilder& builder, const Rule& rule, const Record* freed);

}  // namespace cxxtract
