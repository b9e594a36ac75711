#include "mapping/inputs/identifiers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "model/api.h"
#include "model/text.h"

namespace cxxtract {
namespace {

bool isContinuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

/// Signs that Clang allows in a name and Java does not: dots, raised and lowered digits,
/// mathematical symbols and pictures.
bool isOnlyForCxx(std::uint32_t point) {
  static const std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges{
      {0xA8, 0xA8},       {0xAF, 0xB4},       {0xB7, 0xB9},       {0xBC, 0xBE},
      {0x387, 0x387},     {0x1369, 0x1371},   {0x19DA, 0x19DA},   {0x2070, 0x2070},
      {0x2074, 0x207E},   {0x2080, 0x208E},   {0x2118, 0x2118},   {0x212E, 0x212E},
      {0x2190, 0x2BFF},   {0x30FB, 0x30FB},   {0xFF65, 0xFF65},   {0x1D6C1, 0x1D6C1},
      {0x1D6DB, 0x1D6DB}, {0x1D6FB, 0x1D6FB}, {0x1D715, 0x1D715}, {0x1D735, 0x1D735},
      {0x1D74F, 0x1D74F}, {0x1D76F, 0x1D76F}, {0x1D789, 0x1D789}, {0x1D7A9, 0x1D7A9},
      {0x1D7C3, 0x1D7C3}, {0x1F000, 0x1FAFF}};
  return point > 127 && std::ranges::any_of(ranges, [&](const auto& range) {
           return point >= range.first && point <= range.second;
         });
}

std::string recordWords(const Record& record) {
  // The display name knows the standard typedefs, such as std::string.
  const std::string& display = record.type->display;
  if (record.origin == Origin::Standard && display.find('<') == std::string::npos) {
    return display.substr(display.rfind(':') + 1);
  }
  return javaSpelling(record.name) + argumentWords(record.templateArguments);
}

}  // namespace

bool isJavaKeyword(std::string_view name) {
  static const std::set<std::string_view> keywords{
      "_",       "abstract",  "assert",       "boolean",  "break",      "byte",    "case",
      "catch",   "char",      "class",        "const",    "continue",   "default", "do",
      "double",  "else",      "enum",         "extends",  "false",      "final",   "finally",
      "float",   "for",       "goto",         "if",       "implements", "import",  "instanceof",
      "int",     "interface", "long",         "native",   "new",        "null",    "package",
      "private", "protected", "public",       "return",   "short",      "static",  "strictfp",
      "super",   "switch",    "synchronized", "this",     "throw",      "throws",  "transient",
      "true",    "try",       "void",         "volatile", "while"};
  return keywords.contains(name);
}

bool isJavaIdentifier(std::string_view name) {
  return !name.empty() && (name[0] < '0' || name[0] > '9') && !isJavaKeyword(name) &&
         std::ranges::all_of(name, [](char c) { return c == '_' || isAlphanumeric(c); });
}

bool isReservedForClasses(std::string_view name) {
  // A class named `java` or `org` would hide those packages.
  static const std::set<std::string_view> restricted{"java",   "org", "permits", "record",
                                                     "sealed", "var", "yield"};
  return isJavaKeyword(name) || restricted.contains(name);
}

std::string javaSpelling(std::string_view name) {
  std::string spelling;
  while (!name.empty()) {
    const std::string_view before = name;
    const std::uint32_t point = takeCodePoint(name).value_or(0);
    spelling += isOnlyForCxx(point) ? fmt::format("_u{:04X}", point)
                                    : before.substr(0, before.size() - name.size());
  }
  // The generated code's own names end in a dollar sign.
  return spelling.ends_with('$') ? spelling + '_' : spelling;
}

std::string identifierFrom(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (isAlphanumeric(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return javaSpelling(name);
}

std::string typeWords(const Type& type) {
  if (type.isConst && !type.is(Type::Kind::Array)) return "const_" + typeWords(*type.unqualified);
  switch (type.kind) {
    case Type::Kind::Pointer:
      return typeWords(*type.inner) + "_ptr";
    case Type::Kind::Reference:
      return typeWords(*type.inner) + "_ref";
    case Type::Kind::RvalueReference:
      return typeWords(*type.inner) + "_rref";
    case Type::Kind::Array:
      return typeWords(*type.inner) + (type.length ? fmt::format("_{}", *type.length) : "_array");
    case Type::Kind::Record:
      return recordWords(*type.record);
    case Type::Kind::Enum:
      return javaSpelling(type.enumeration->name);
    case Type::Kind::MemberPointer:
      return fmt::format("{}_member_{}", recordWords(*type.record), typeWords(*type.inner));
    case Type::Kind::Function: {
      std::string words = typeWords(*type.inner) + "_fn";
      for (const Type* parameter : type.parameters) words += '_' + typeWords(*parameter);
      return words;
    }
    default:
      return identifierFrom(type.display);
  }
}

std::string argumentWords(const std::vector<TemplateArgument>& arguments) {
  std::string words;
  for (const TemplateArgument& argument : arguments) {
    if (argument.isDefault) continue;
    const std::string& value = argument.value;
    words += '_';
    words += argument.type != nullptr
                 ? typeWords(*argument.type)
                 : identifierFrom(replaced(value.substr(value.rfind(':') + 1), "-", "minus"));
  }
  return words;
}

std::string shortHash(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return fmt::format("{:08x}", static_cast<std::uint32_t>(hash ^ (hash >> 32U)));
}

std::string shortened(const std::string& name, size_t limit) {
  if (name.size() <= limit) return name;
  const std::string hash = '_' + shortHash(name);
  size_t kept = limit > hash.size() ? limit - hash.size() : 0;
  while (kept > 0 && isContinuation(name[kept])) --kept;
  return name.substr(0, kept) + hash;
}

bool isUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!takeCodePoint(bytes)) return false;
  }
  return true;
}

std::string integerLiteral(std::int64_t value, Primitive type) {
  if (type == Primitive::Boolean) return value != 0 ? "true" : "false";
  if (type == Primitive::Byte) return std::to_string(static_cast<std::int8_t>(value));
  return fmt::format("{}{}", value, type == Primitive::Long ? "L" : "");
}

}  // namespace cxxtract
