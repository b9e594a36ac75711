// Classes that own a callable, as std::function does, seen as its functional interface.
#pragma once

#include "mapping/callbacks/functional_interfaces.h"

namespace cxxtract {

/// `type` is the class, or a pointer or reference to it.
std::optional<Crossing> owningWrapperCrossing(PlanBuilder& builder, const Type& type,
                                              const Functional& functional, const TypeUse& use);

}  // namespace cxxtract
