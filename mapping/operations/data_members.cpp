#include "mapping/operations/data_members.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "contracts/lengths/bounds.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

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
  const bool isCopied =
      value.is(Type::Kind::Record) && !builder.inputs.isC() && !value.record->smartPointer &&
      (value.record->claimsCopyable || value.record->wrappedFunction == nullptr) &&
      (value.record->origin != Origin::Standard ||
       !builder.inputs.holdings.of(*value.record).hasSmartPointer);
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
    text.reportKind.reset();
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

bool isJavaConstant(const Variable& variable) {
  if (!variable.constant) return false;
  const auto* text = std::get_if<std::string>(&*variable.constant);
  // A class file holds 65,535 bytes of a string, and may take two where UTF-8 takes one.
  constexpr size_t kLongestText = 32'000;
  if (text != nullptr) return text->size() <= kLongestText && isUtf8(*text);
  const Type& type = variable.type->target();
  return scalarOf(type.is(Type::Kind::Enum) ? *type.enumeration->underlying : type).has_value();
}

}  // namespace

void addField(PlanBuilder& builder, MemberScope& scope, const Field& field, std::string lvalue) {
  if (lvalue.empty()) lvalue = (builder.inputs.isC() ? "(@self)." : "@self.") + field.name;
  Operation read{.kind = Operation::Kind::Read,
                 .name = builder.inputs.rules.nameOf(field),
                 .declaration = &field,
                 .reportKind = ReportKind::Field,
                 .receiver = builder.types.constReferenceTo(scope.record->type),
                 .result = field.type,
                 .expression = std::move(lvalue),
                 .stored = {.name = field.name,
                            .type = field.type,
                            .typedefName = field.typedefName,
                            .callbackParameterNames = field.callbackParameterNames}};
  if (!field.type->isReference() && (!field.bitWidth || field.type->size <= sizeof(std::int64_t))) {
    read.place = {
        .bitOffset = field.bitOffset, .bitWidth = field.bitWidth, .isMutable = field.isMutable};
  }
  addAccessors(builder, scope, read);
  if (pointsAtMany(field).value && builder.inputs.rules.of(&field).lengths.empty()) {
    read.naming = Operation::Naming::Optional;
    read.name += "Array";
    read.reportKind.reset();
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
                 .name = javaNameOf(builder, variable),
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

std::string javaNameOf(const PlanBuilder& builder, const Variable& variable) {
  const std::string& qualified = variable.qualifiedName;
  if (!qualified.ends_with('>') || builder.inputs.rules.of(&variable).rename)
    return javaSpelling(builder.inputs.rules.nameOf(variable));
  return identifierFrom(qualified.substr(qualified.rfind(variable.name + '<')));
}

}  // namespace cxxtract
