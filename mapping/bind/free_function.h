// The function that a `free` rule names.
#pragma once

#include <string>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// Its symbol, which this puts in the plan; empty if the rule names none.
std::string freeSymbol(PlanBuilder& builder, const Rule& rule);

}  // namespace cxxtract
