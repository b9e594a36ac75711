// Questions about a type that more than one stage asks.
#pragma once

#include <optional>
#include <vector>

#include "model/api.h"
#include "model/cpp_shape.h"

namespace cxxtract {

/// A bool, a `std::byte`, an integer up to 64 bits, a float or a double.
bool isScalar(const Type& type);

/// Char, Char16 or Char32, for a type that text is made of.
std::optional<CppShape::Base> codeUnitOf(const Type& type);

bool isStandardString(const Type& type);
bool isStringView(const Type& type);

/// The character type of a `const char*`, a string or a string view, or of a const or rvalue
/// reference to one. Null for any other type.
const Type* textCharacterOf(const Type& type);

/// Whether its objects are mere bytes, which can lie anywhere and are never destroyed.
bool isPlain(const Record& record);

/// The smart pointer that a type is, or refers to; or null.
const SmartPointer* smartPointerOf(const Type& type);

/// The class of a parameter that C++ would convert an argument for; or null.
const Record* convertibleClass(const Type& type);

/// The type that a constructor converts from; null if it does not convert.
const Type* convertedBy(const Function& function);

/// The kinds of text that convert to a class.
std::vector<const Type*> textSourcesOf(const Record& record);

}  // namespace cxxtract
