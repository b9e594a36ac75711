// Asks for the contract of a form that has a route.
#pragma once

#include "mapping/bind/route.h"
#include "mapping/forms/member_scope.h"
#include "model/contract.h"

namespace cxxtract {

Contract contractOf(PlanBuilder& builder, const Route& route, const MemberScope& owner);

}  // namespace cxxtract
