// Classes by value, pointer and reference, as their interfaces.
#pragma once

#include <optional>
#include <string>
#include "mapping/forms/crossing.h"

namespace cxxtract {

Family objectFamily;

/// `new` or `::new`, whichever stubs can use for this class.
std::string newFor(const Record& record);
std::string deleteFor(const Record& record);

/// Offers the stub that deletes an object of this class, if it can be deleted.
std::optional<std::string> destroyStubOf(PlanBuilder& builder, const Record& record);

/// How a class crosses as itself, whichever family would claim it.
std::optional<Crossing> objectCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use);

}  // namespace cxxtract
