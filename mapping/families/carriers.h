// C++ types that Java sees as its own. They cross through a carrier, and its family's interface in
// the binder does the converting.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "mapping/forms/carrier.h"

namespace cxxtract {

/// `inside` is the use of a type within the carried one, but for its role. `carrier` is the
/// carrier's own Java type.
using CarrierDesigner = std::function<std::optional<CarrierDesign>(const TypeUse& inside,
                                                                   const JavaClassName& carrier)>;

/// How a class crosses through a carrier: by value, or by the pointer or reference that `type` is.
/// `design` may decline. It is asked once for each class and `variant`, and again for the bytes
/// twin.
std::optional<Crossing> carriedCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use,
                                        const CarrierDesigner& design,
                                        const std::string& variant = "");

}  // namespace cxxtract
