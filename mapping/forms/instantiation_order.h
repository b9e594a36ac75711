// The order in which stubs instantiate class templates.
#pragma once

#include <string>
#include <vector>

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// Instantiating `iterator<Tree<int>>` before `Tree<int>` fails if the two refer to each other. A
/// program has its tree first, and so must a stub.
void needArgumentsFirst(PlanBuilder& builder, const Type& type, std::vector<std::string>& needs);

}  // namespace cxxtract
