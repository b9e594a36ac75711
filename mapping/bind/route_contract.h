// Asks for the contract of a form that has a route.
#pragma once

#include "mapping/bind/route.h"
#include "model/contract.h"

namespace cxxtract {

Contract contractOf(PlanBuilder& builder, const Route& route);

/// Whether a string that the route's stub makes for the call is needed after it.
bool keepsTemporary(PlanBuilder& builder, const Route& route);

}  // namespace cxxtract
