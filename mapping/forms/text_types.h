// How Java sees text.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "mapping/forms/crossing.h"

namespace cxxtract {

/// Java's side of some text: its type, and whether it has a twin.
Crossing textCrossing(const Type& character, const TypeUse& use);

/// The text in an array of char, where it lies.
Crossing textInArray(const Type& array, const TypeUse& use);

}  // namespace cxxtract
