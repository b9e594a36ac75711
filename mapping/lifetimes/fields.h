// What the fields of a class say about how its objects are used.
#pragma once

#include "mapping/forms/plan_builder.h"

namespace cxxtract {

/// Options and definitions: all their fields are public, and functions copy what they need.
bool isSettings(const Record& record);

/// Whether an attribute says that it copies what it is given. Clang calls every standard container
/// an owner, which says nothing of what the elements point at.
bool isDeclaredOwner(const Record& record);

/// A small value that stands for an object elsewhere, and so has no end to keep things until.
bool isHandleValue(Reach& reach, const Record& record);

/// Whether fields that are declared, and not opaque, lead from one class to another.
bool declaresWayTo(Reach& reach, const Record& from, const Record& to);

/// Whether an object has one field for a pointer to `target`, and nowhere else to put a second.
bool holdsOnlyOne(Reach& reach, const Record& keeper, const Type& target);

}  // namespace cxxtract
