// Which types are text, and how Java sees it.
#pragma once

#include <optional>
#include <string>
#include <vector>
#include "mapping/forms/crossing.h"

namespace cxxtract {

/// `char`, `char16` or `char32`, for a type that text is made of.
std::optional<std::string> codeUnitOf(const Type& type);

bool isStandardString(const Type& type);

/// The character type of a `const char*`, a string or a string view, or of a const or rvalue
/// reference to one. Null for any other type.
const Type* textCharacterOf(const Type& type);

/// Java's side of some text: its type, and whether it has a twin.
Crossing textCrossing(const Type& character, const TypeUse& use);

/// The text in an array of char, where it lies.
Crossing textInArray(const Type& array, const TypeUse& use);

/// A string view of the standard library, or another library's stand-in for one.
bool isStringView(const Type& type);

/// The type that a constructor converts from, if it converts.
const Type* convertedBy(const Function& function);

/// The kinds of text that a class converts from.
std::vector<const Type*> textSourcesOf(const Record& record);

/// Whether it is a library's own string, which copies the text that it converts from.
bool isStringClass(const Record& record);

}  // namespace cxxtract
