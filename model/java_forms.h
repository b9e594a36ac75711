// Which classes Java sees as its own types, and which as interfaces.
#pragma once

#include <string>
#include <vector>

#include "model/api.h"

namespace cxxtract {

/// Whether a type family stands for it, as List does for a vector, so that it needs no members.
bool hasJavaForm(const Record& record);

/// The classes that Java meets as interfaces in a type: `Book` in `const vector<Book*>&`.
std::vector<const Record*> classesIn(const Type& type);

/// For a standard class: whether it is an iterator, a view or a detail of the implementation.
bool isStandardMachinery(const Record& record);

/// Why a class has no members in Java, and what gives it some.
std::string howToOpen(const Record& record);

/// Whether its objects hold nothing, as with a tag, a comparator or a clock.
bool isEmptyClass(const Record& record);

}  // namespace cxxtract
