#include "mapping/operations/data_members.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "mapping/bind/methods.h"
#include "mapping/bounds.h"
#include "mapping/families/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

// One method of at most 64 KiB sets the constants that are not literals.
constexpr size_t kMostConstants = 6000;

bool isCharacterArray(const Type& type) {
  return type.is(Type::Kind::Array) && type.inner->unqualified->display == "char";
}

/// Adds the accessors of something stored. `read.expression` is an lvalue.
void addAccessors(PlanBuilder& builder, MemberScope& scope, Operation read) {
  const Type& type = *read.result;
  Operation write = read;
  write.kind = Operation::Kind::Write;
  write.isPartOfDeclaration = true;
  write.label = read.declaration->qualifiedName + "::set";
  write.result = builder.types.voidType();
  write.expression += " = @0";
  const Type& target = type.target();
  const Type& value = type.isReference() ? target : type;
  // By value, a standard container of what cannot be copied is moved.
  const bool isCopied = value.is(Type::Kind::Record) && !builder.isC() &&
                        !value.record->smartPointer &&
                        (value.record->origin != Origin::Standard ||
                         !builder.reach.holdingsOf(*value.record).hasSmartPointer);
  write.parameters = {read.stored};
  write.parameters[0].name = "value";
  write.parameters[0].type = isCopied ? builder.types.constReferenceTo(&value) : value.unqualified;
  if (read.receiver != nullptr && !read.place.value_or(Place{}).isMutable) {
    write.receiver = builder.types.referenceTo(read.receiver->inner->unqualified);
  }
  // A view of an array, and the Ref of a reference, can be written through.
  const bool isWritable =
      !value.isConst && !type.isReference() && read.stored.type != nullptr &&
      (!type.is(Type::Kind::Array) || (isCharacterArray(type) && type.length && read.place));
  if (isCharacterArray(type) && read.place) {
    Operation text = read;
    text.readsText = true;
    text.naming = Operation::Naming::Optional;
    text.name += "Text";
    text.reportKind.clear();
    // A constant array of char is a string to anyone who reads the header.
    if (type.isConst && read.receiver == nullptr) {
      read.readsText = true;
    } else if (type.length) {
      scope.add(std::move(text));
    }
  }
  scope.add(std::move(read));
  if (isWritable) scope.add(std::move(write));
}

/// `pi<double>` is `pi_double`.
std::string nameOf(const PlanBuilder& builder, const Variable& variable) {
  const std::string& qualified = variable.qualifiedName;
  if (!qualified.ends_with('>') || builder.rules.of(&variable).rename)
    return javaSpelling(builder.rules.nameOf(variable));
  return identifierFrom(qualified.substr(qualified.rfind(variable.name + '<')));
}

bool isJavaConstant(const Variable& variable) {
  if (!variable.constant) return false;
  const auto* text = std::get_if<std::string>(&*variable.constant);
  // A class file holds 65,535 bytes of a string, and may take two where UTF-8 takes one.
  constexpr size_t kLongestText = 32'000;
  if (text != nullptr) return text->size() <= kLongestText && isUtf8(*text);
  const Type& type = variable.type->target();
  return scalarOf(type.is(Type::Kind::Enum) ? *type.enumeration->underlying : type).has_value();
}

JavaCode floatingLiteral(double value, const JavaCode& type) {
  const char* suffix = type == "float" ? "f" : "";
  if (std::isnan(value)) return fmt::format("0.0{0} / 0.0{0}", suffix);
  if (std::isinf(value)) return fmt::format("{1}1.0{0} / 0.0{0}", suffix, value < 0 ? "-" : "");
  std::string digits =
      type == "float" ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return digits + suffix;
}

JavaField fieldFor(PlanBuilder& builder, const Variable& variable, const Constant& constant) {
  JavaField field{.doc = docOf(variable)};
  const Type& type = variable.type->target();
  if (const auto* text = std::get_if<std::string>(&constant)) {
    field.type = javaLang("String");
    field.value = javaString(*text);
  } else if (type.is(Type::Kind::Enum)) {
    field.type = builder.javaOf(*type.enumeration);
    field.value = fmt::format("{}.of({})", field.type,
                              integerLiteral(std::get<std::int64_t>(constant), "long"));
  } else {
    field.type = scalarOf(type).value_or(Scalar{}).value;
    const auto* real = std::get_if<double>(&constant);
    field.value = real != nullptr ? floatingLiteral(*real, field.type)
                                  : integerLiteral(std::get<std::int64_t>(constant), field.type);
  }
  return field;
}

}  // namespace

JavaCode integerLiteral(std::int64_t value, const JavaCode& type) {
  if (type == "boolean") return value != 0 ? "true" : "false";
  if (type == "byte") return std::to_string(static_cast<std::int8_t>(value));
  return fmt::format("{}{}", value, type == "long" ? "L" : "");
}

void addField(PlanBuilder& builder, MemberScope& scope, const Field& field) {
  Operation read{.kind = Operation::Kind::Read,
                 .name = builder.rules.nameOf(field),
                 .declaration = &field,
                 .reportKind = "field",
                 .receiver = builder.types.constReferenceTo(scope.record->type),
                 .result = field.type,
                 .expression = (builder.isC() ? "(@self)." : "@self.") + field.name,
                 .stored = {.name = field.name,
                            .type = field.type,
                            .typedefName = field.typedefName,
                            .callbackParameterNames = field.callbackParameterNames}};
  if (!field.type->isReference() && (!field.bitWidth || field.type->size <= sizeof(std::int64_t))) {
    read.place = {
        .bitOffset = field.bitOffset, .bitWidth = field.bitWidth, .isMutable = field.isMutable};
  }
  addAccessors(builder, scope, read);
  if (pointsAtMany(field) && builder.rules.of(&field).lengths.empty()) {
    read.naming = Operation::Naming::Optional;
    read.name += "Array";
    read.reportKind.clear();
    read.arrayField = &field;
    scope.add(std::move(read));
  }
}

void addVariable(PlanBuilder& builder, MemberScope& scope, const Variable& variable) {
  if (isJavaConstant(variable)) {
    scope.constants.push_back(&variable);
    return;
  }
  Operation read{.kind = Operation::Kind::Read,
                 .name = nameOf(builder, variable),
                 .declaration = &variable,
                 .reportKind = kindOf(variable),
                 .result = variable.type,
                 .expression = variable.expression,
                 .stored = {.name = variable.name, .typedefName = variable.typedefName}};
  if (variable.kind == Variable::Kind::Variable) read.stored.type = variable.type;
  if (!variable.symbol.empty() && !variable.type->isReference())
    read.place = {.symbol = variable.symbol};
  if (!read.place && variable.type->is(Type::Kind::Array)) {
    const bool isText = codeUnitOf(*variable.type->inner) &&
                        (variable.type->isConst || read.stored.type == nullptr);
    read.result = isText ? builder.types.pointerTo(builder.types.constOf(variable.type->inner))
                         : builder.types.referenceTo(variable.type);
    read.stored.type = nullptr;
  }
  addAccessors(builder, scope, std::move(read));
}

std::vector<JavaField> constantsOf(PlanBuilder& builder, const MemberScope& scope) {
  std::set<std::string> realNames;
  for (const Variable* variable : scope.constants) realNames.insert(nameOf(builder, *variable));
  std::map<std::string, JavaCode> values;
  std::vector<JavaField> fields;
  for (const Variable* variable : scope.constants) {
    JavaField field = fieldFor(builder, *variable, variable->constant.value_or(Constant{}));
    const std::string wish = nameOf(builder, *variable);
    field.name = wish;
    // `#define X X` repeats an enumerator, and that is no clash.
    while (isJavaKeyword(field.name) || builder.names.hidesPackage(field.name) ||
           (field.name != wish && realNames.contains(field.name)) ||
           (values.contains(field.name) && values.at(field.name) != field.value)) {
      field.name += '_';
    }
    ReportEntry& entry = builder.report.entryOf(*variable, kindOf(*variable));
    entry.skip = builder.rules.skipOf(*variable);
    if (!entry.skip && scope.record != nullptr && fields.size() == kMostConstants) {
      entry.skip = {"too-many-members",
                    fmt::format("A Java interface has room for {} constants. This one is {}.",
                                kMostConstants, plainJava(field.value))};
    }
    if (entry.skip) continue;
    entry.via = "constant";
    Reporter::bind(entry, fmt::format("{} {}.{}.{}", plainJava(field.type), scope.name.package,
                                      scope.name.path, field.name));
    if (values.emplace(field.name, field.value).second) fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace cxxtract
