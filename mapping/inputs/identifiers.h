// Words and identifiers, in Java and in C++.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <cstdint>
#include "model/java_type.h"
#include "model/text.h"
#include "model/type.h"

namespace cxxtract {

bool isJavaKeyword(std::string_view name);
bool isJavaIdentifier(std::string_view name);

/// Keywords, and the words that may name anything but a class.
bool isReservedForClasses(std::string_view name);

/// A C++ name with the characters that Java forbids as codes: `x²` gives `x_u00B2`.
std::string javaSpelling(std::string_view name);

/// Every run of other characters becomes one underscore: `ns::Box<int>` gives `ns_Box_int`.
std::string identifierFrom(std::string_view text);

/// A type as part of a name, without namespaces: `vector_int`, `const_Token_ptr`.
std::string typeWords(const Type& type);

/// The template arguments that are not defaults, each after an underscore.
std::string argumentWords(const std::vector<TemplateArgument>& arguments);

/// Eight hexadecimal digits that depend on the text alone.
std::string shortHash(std::string_view text);

/// A name that is too long keeps its start and gains a hash.
std::string shortened(const std::string& name, size_t limit);

bool isUtf8(std::string_view bytes);

/// A literal of a Java primitive type.
std::string integerLiteral(std::int64_t value, Primitive type);

}  // namespace cxxtract
