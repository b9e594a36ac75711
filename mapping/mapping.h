// Decides what each API point becomes in Java and in the stubs.
#pragma once

#include "mapping/inputs/options.h"
#include "mapping/names/packages.h"
#include "model/api.h"
#include "model/plan.h"

namespace cxxtract {

/// A pure function. The plan has no piece that the facts know to fail, and may have pieces that
/// they do not know yet. Throws UserError for a rule or a requested instantiation that is wrong.
Plan makePlan(const Api& api, const Facts& facts, const MappingOptions& options);

}  // namespace cxxtract
