// What the fields of a class say about how its objects are used.
#pragma once

#include "contracts/holdings/holdings.h"

namespace cxxtract {

/// Options and definitions: all their fields are public, and functions copy what they need.
bool isSettings(const Record& record);

/// Whether an attribute says that it copies what it is given. Clang calls every standard container
/// an owner, which says nothing of what the elements point at.
bool isDeclaredOwner(const Record& record);

/// Whether it is a library's own string, which copies the text that it converts from.
bool isStringClass(const Record& record);

/// Whether its objects can be copied.
bool isValueClass(const Record& record);

/// Whether it has, or may have, memory elsewhere that its destructor frees.
bool mayOwnMemory(const HoldingsIndex& holdings, const Record& record);

/// Whether a function that gives one may be a coroutine, and go on after it has returned.
bool isCoroutineResult(const HoldingsIndex& holdings, const Type& type);

/// A small value that stands for an object elsewhere, and so has no end to keep things until.
bool isHandleValue(const HoldingsIndex& holdings, const Record& record);

/// Whether fields that are declared, and not opaque, lead from one class to another.
bool declaresWayTo(const HoldingsIndex& holdings, const Record& from, const Record& to);

/// Whether an object has one field for a pointer to `target`, and nowhere else to put a second.
bool holdsOnlyOne(const HoldingsIndex& holdings, const Record& keeper, const Type& target);

}  // namespace cxxtract
