// An operation's place in the report.
#pragma once

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// The operation's entry in the report; null for one that the report leaves out.
ReportEntry* entryOf(PlanBuilder& builder, const Operation& operation);

/// With `isPartial`, other forms of the declaration may be bound, so this gets an entry of its own.
void reportSkip(PlanBuilder& builder, const Operation& operation, const Skip& skip, bool isPartial);

}  // namespace cxxtract
