// The type families of the language itself, and what other parts of mapping ask of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/crossing.h"

namespace cxxtract {

Family scalarFamily;
Family enumFamily;
Family textFamily;
Family smartPointerFamily;
Family conversionFamily;
Family arrayFamily;
Family objectFamily;
Family referenceFamily;
Family bufferFamily;

/// A bool, an integer up to 64 bits, a float or a double.
struct Scalar {
  std::string as;      // `uint8`
  JavaCode value;      // holds every value: `int`
  JavaCode sameWidth;  // for arrays: `byte`
};
std::optional<Scalar> scalarOf(const Type& type);

/// `char`, `char16` or `char32`, for a type that text is made of.
std::optional<std::string> codeUnitOf(const Type& type);

/// The character type of a `const char*`, a string or a string view, or of a const or rvalue
/// reference to one. Null for any other type.
const Type* textCharacterOf(const Type& type);
bool isStandardString(const Type& type);

/// Java's side of some text: its type, and whether it has a twin.
Crossing textCrossing(const Type& character, const TypeUse& use);

/// The text in an array of char, where it lies.
Crossing textInArray(const Type& array, const TypeUse& use);

/// Whether the binder supplies the memory for this class's objects, and never destroys them.
bool isPlain(const Record& record);

/// `new` or `::new`, whichever stubs can use for this class.
std::string newFor(const Record& record);

/// Offers the stub that deletes an object of this class, if it can be deleted.
std::optional<std::string> destroyStubOf(PlanBuilder& builder, const Record& record);

/// How a class crosses as itself, whichever family would claim it.
std::optional<Crossing> objectCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use);

/// Whether it is a library's own string, which copies the text that it converts from.
bool isStringClass(const Record& record);

/// The interfaces that a class extends so that it is accepted where C++ would convert it.
std::vector<JavaCode> conversionInterfacesOf(PlanBuilder& builder, const Record& record);

}  // namespace cxxtract
