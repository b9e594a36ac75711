// Smart pointers, as the objects that they point at.
#pragma once

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

Family smartPointerFamily;

/// For a class that derives from enable_shared_from_this, the carrier that owns its objects from
/// the start. None for any other.
std::optional<JavaClassName> sharingCarrierOf(PlanBuilder& builder, const Record& record);

}  // namespace cxxtract
