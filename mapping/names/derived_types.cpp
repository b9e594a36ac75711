#include "mapping/names/derived_types.h"

#include <fmt/format.h>

namespace cxxtract {

DerivedTypes::DerivedTypes(const Api& api)
    : language_(api.compilation.language),
      pointerSize_(api.compilation.target.pointerSize),
      void_(&add(Type::Kind::Void, "void", 0)),
      bool_(&add(Type::Kind::Bool, language_ == Language::C ? "_Bool" : "bool", 1)),
      int_(&add(Type::Kind::Integer, "int", sizeof(std::int32_t))),
      long_(&add(Type::Kind::Integer, api.compilation.target.int64Spelling, sizeof(std::int64_t))),
      double_(&add(Type::Kind::Floating, "double", sizeof(double))) {
  Record& string = addRecord("std::string");
  string.origin = Origin::Standard;
  string.templateName = "std::basic_string";
  string.templateArguments.push_back({.type = &add(Type::Kind::Integer, "char", 1)});
  string_ = string.type;
  for (const Record& record : api.records) {
    if (record.templateName == "std::vector" && record.isComplete &&
        record.templateArguments[1].isDefault) {
      vectors_.emplace(record.templateArguments[0].type->spelling, &record);
    }
  }
}

Type& DerivedTypes::add(Type::Kind kind, const std::string& spelling, std::uint64_t size) {
  Type& type = types_.emplace_back();
  type.kind = kind;
  type.unqualified = &type;
  type.spelling = type.display = spelling;
  type.size = size;
  type.isSigned = kind == Type::Kind::Integer;
  return type;
}

Record& DerivedTypes::addRecord(const std::string& spelling) {
  Record& record = records_.emplace_back();
  Type& type = add(Type::Kind::Record, spelling, 0);
  type.record = &record;
  record.type = &type;
  record.name = record.qualifiedName = spelling;
  record.origin = Origin::Foreign;
  record.isComplete = true;
  return record;
}

std::string DerivedTypes::simpleSpelling(const Type& type) const {
  const std::string& text = type.spelling;
  const bool hasKeyword =
      language_ == Language::Cxx &&
      (text.starts_with("struct ") || text.starts_with("class ") || text.starts_with("union "));
  if (!hasKeyword && !text.ends_with(']') && text.find('(') == std::string::npos) return text;
  return language_ == Language::C ? fmt::format("__typeof__({})", type.spelling)
                                  : fmt::format("cxxtract::type<{}>", type.spelling);
}

const Type* DerivedTypes::constOf(const Type* type) {
  if (type->isConst || type->isReference()) return type;
  const Type*& known = derived_[{type, "const"}];
  if (known == nullptr) {
    Type& constant = types_.emplace_back(*type);
    constant.isConst = true;
    const bool leads = !type->is(Type::Kind::Pointer) && !type->is(Type::Kind::MemberPointer);
    constant.spelling = leads ? "const " + simpleSpelling(*type) : simpleSpelling(*type) + " const";
    constant.display = leads ? "const " + type->display : type->display + " const";
    if (type->is(Type::Kind::Array)) constant.inner = constOf(type->inner);
    known = &constant;
  }
  return known;
}

const Type* DerivedTypes::indirect(Type::Kind kind, const Type* type, const std::string& mark) {
  if (type->isReference()) type = type->inner;
  const Type*& known = derived_[{type, mark}];
  if (known == nullptr) {
    Type& made = add(kind, simpleSpelling(*type) + mark, pointerSize_);
    made.display = type->display + mark;
    made.inner = type;
    known = &made;
  }
  return known;
}

const Type& DerivedTypes::arrayOf(const Type& element, std::optional<std::uint64_t> length) {
  Type& array = types_.emplace_back();
  const std::string bounds = length ? fmt::format("[{}]", *length) : "[]";
  array = {.kind = Type::Kind::Array,
           .isConst = element.isConst,
           .unqualified = &array,
           .spelling = simpleSpelling(element) + bounds,
           .display = element.display + bounds,
           .inner = &element,
           .length = length};
  return array;
}

const Record& DerivedTypes::vectorOf(const Type& element) {
  const Record*& known = vectors_[element.spelling];
  if (known == nullptr) {
    Record& vector = addRecord(fmt::format("std::vector<{}>", element.spelling));
    vector.name = "vector";
    vector.origin = Origin::Standard;
    vector.templateName = "std::vector";
    vector.templateArguments = {{.type = &element}};
    vector.claimsCopyable = true;
    known = &vector;
  }
  return *known;
}

Record& DerivedTypes::recordSpelled(const std::string& spelling) {
  Record*& known = spelled_[spelling];
  if (known == nullptr) known = &addRecord(spelling);
  return *known;
}

}  // namespace cxxtract
