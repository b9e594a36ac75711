#include "mapping/families/carrier_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool holdsPointers(PlanBuilder& builder, const Type& type) {
  return type.isIndirect() ||
         (type.is(Type::Kind::Record) && builder.inputs.holdings.of(*type.record).hasPointers());
}

/// Whether it can be destroyed after what it points at, so that it need only borrow.
bool isOnlyPointers(PlanBuilder& builder, const Type& type) {
  if (!type.is(Type::Kind::Record)) return type.isIndirect();
  const Holdings& holdings = builder.inputs.holdings.of(*type.record);
  return holdings.hasPointers() && !holdings.hasSmartPointer &&
         std::ranges::all_of(holdings.parts, [](const Record* part) {
           return part->hasTrivialDestructor || part->origin == Origin::Standard;
         });
}

bool isUniquePointer(const Record* record) {
  return record->smartPointer && record->smartPointer->kind == SmartPointer::Kind::Unique;
}

/// The carried object: the one that a call makes, or else its receiver.
Holders holderOf(const Operation& operation) {
  return {operation.kind == Operation::Kind::Construct ? kResult : kReceiver};
}

void findHowToPass(PlanBuilder& builder, Part& part, const TypeUse& inside) {
  for (const bool isAlternate : {false, true}) {
    TypeUse use = inside.nested(TypeUse::Role::Parameter);
    use.style.isAlternate = isAlternate;
    const std::optional<Crossing> in = crossingOf(builder, *part.value, use);
    if (!in || in->java.boxed() != part.java) continue;
    const bool isObject = in->sort == Sort::Object || in->sort == Sort::Carried;
    part.isAddress = isObject ? part.value->isIndirect() : in->sort != Sort::Value;
    // A reference to anything else would be to a temporary of the stub.
    part.isPassable = part.isAddress || !part.value->isReference();
    part.needsAlternate = isAlternate;
    return;
  }
}

}  // namespace

std::optional<Part> partOf(PlanBuilder& builder, const Type* type, const TypeUse& inside) {
  if (type == nullptr || type->is(Type::Kind::Void) || type->is(Type::Kind::Array)) return {};
  Part part{.type = type, .value = type->unqualified, .read = type->unqualified};
  const TypeUse out = inside.nested(TypeUse::Role::Result);
  if (type->is(Type::Kind::Record)) {
    part.isView = textCharacterOf(*type) == nullptr;
    part.ownsPointee =
        std::ranges::any_of(builder.inputs.holdings.of(*type->record).parts, isUniquePointer);
    part.isCopyable = type->record->claimsCopyable &&
                      !(part.ownsPointee && type->record->origin == Origin::Standard);
    // An rvalue reference is a writable view, where an lvalue reference might be a Ref.
    part.read = part.isView && !type->isConst && !type->record->smartPointer
                    ? builder.types.rvalueReferenceTo(type)
                    : builder.types.constReferenceTo(type);
  }
  const std::optional<Crossing> crossing = crossingOf(builder, *part.read, out);
  if (!crossing) return std::nullopt;
  part.unboxed = crossing->java;
  part.java = crossing->java.boxed();
  part.hasNarrowText = crossing->hasNarrowText;
  findHowToPass(builder, part, inside);
  return part;
}

std::optional<std::vector<Part>> partsOf(PlanBuilder& builder, const Record& record,
                                         const TypeUse& inside) {
  std::vector<Part> parts;
  for (const TemplateArgument& argument : record.templateArguments) {
    std::optional<Part> part = partOf(builder, argument.type, inside);
    if (!part) return std::nullopt;
    parts.push_back(std::move(*part));
  }
  return parts;
}

std::optional<Crossing> carry(PlanBuilder& builder, const Type& type, const TypeUse& use,
                              Design* design, const std::string& variant) {
  const auto designer = [&](const TypeUse& inside, const JavaClassName&) {
    return design(builder, *type.target().record, inside);
  };
  std::optional<Crossing> crossing = carriedCrossing(builder, type, use, designer, variant);
  if (crossing && crossing->sort == Sort::Carried && use.is(TypeUse::Role::Parameter) &&
      !type.is(Type::Kind::Pointer)) {
    crossing->annotations.emplace_back(at::NonNull{});
  }
  return crossing;
}

CarrierBuilder::CarrierBuilder(PlanBuilder& builder, const Record& record, JavaType java,
                               const std::string& family,
                               const std::vector<JavaType>& familyArguments, std::string header)
    : builder_(&builder),
      record_(&record),
      header_(std::move(header)),
      design_{.java = std::move(java),
              .families = {JavaType(carrierClass(family), familyArguments)}} {}

CarrierCall& CarrierBuilder::add(const std::string& name, const Type* receiver, const Type* result,
                                 const std::string& expression) {
  return design_.calls.emplace_back(CarrierCall{.operation = {.name = name,
                                                              .receiver = receiver,
                                                              .result = result,
                                                              .expression = expression,
                                                              .includes = {header_},
                                                              .statesLifetimes = true}});
}

CarrierCall& CarrierBuilder::construct(const std::string& name, const std::string& arguments) {
  CarrierCall& call = add(name, nullptr, record_->type, arguments);
  call.operation.kind = Operation::Kind::Construct;
  return call;
}

CarrierCall& CarrierBuilder::query(const std::string& name, const Type* result,
                                   const std::string& expression) {
  return add(name, builder_->types.constReferenceTo(record_->type), result, expression);
}

CarrierCall& CarrierBuilder::change(const std::string& name, const Type* result,
                                    const std::string& expression) {
  return add(name, builder_->types.referenceTo(record_->type), result, expression);
}

CarrierCall& CarrierBuilder::constant(const std::string& name, const Type* result,
                                      const std::string& expression) {
  return add(name, nullptr, result, expression);
}

CarrierCall& CarrierBuilder::giving(CarrierCall& call, const Part& part) {
  call.hasGenericResult = true;
  call.resultType = part.java;
  design_.hasNarrowText = design_.hasNarrowText || part.hasNarrowText;
  return call;
}

CarrierCall& CarrierBuilder::read(const std::string& name, const Part& part,
                                  const std::string& expression) {
  CarrierCall& call = giving(query(name, part.read, expression), part);
  call.followsConstness = part.isView && part.read->is(Type::Kind::RvalueReference);
  call.isNeededToGetOut = true;
  hasViews_ = hasViews_ || part.isView;
  isLending_ = isLending_ || (!part.isView && part.type->isIndirect());
  if (part.isView || part.type->isIndirect()) call.operation.annotations = {at::Lends{}};
  return call;
}

CarrierCall& CarrierBuilder::copy(const std::string& name, const Part& part,
                                  const std::string& expression) {
  CarrierCall& call = giving(query(name, part.value, expression), part);
  if (part.isView && holdsPointers(*builder_, *part.value)) {
    const bool borrows = isOnlyPointers(*builder_, *part.value);
    call.operation.annotations = {borrows ? Annotation(at::Lends{}) : at::Shares{}};
    isLending_ = isLending_ || borrows;
  }
  return call;
}

CarrierCall& CarrierBuilder::take(const std::string& name, const Part& part,
                                  const std::string& expression) {
  CarrierCall& call = copy(name, part, expression);
  call.operation.receiver = builder_->types.referenceTo(record_->type);
  return call;
}

CarrierCall& CarrierBuilder::with(const std::string& name, const Type* type) {
  design_.calls.back().operation.parameters.push_back({.name = name, .type = type});
  return design_.calls.back();
}

CarrierCall& CarrierBuilder::seeking(const std::string& name, const Part& part) {
  const Type* type = part.isView ? builder_->types.constReferenceTo(part.value) : part.value;
  CarrierCall& call = with(name, type);
  const size_t index = call.operation.parameters.size() - 1;
  call.genericParameters.insert(index);
  call.parameterTypes[index] = part.isPassable ? std::optional(part.java) : std::nullopt;
  call.isAlternate = call.isAlternate || part.needsAlternate;
  return call;
}

CarrierCall& CarrierBuilder::storing(const std::string& name, const Part& part) {
  CarrierCall& call = seeking(name, part);
  Operation& operation = call.operation;
  operation.parameters.back().type = part.value;
  if (part.isAddress || holdsPointers(*builder_, *part.value)) {
    operation.parameterAnnotations[operation.parameters.size() - 1] = {
        part.isAddress ? Annotation(at::Kept{holderOf(operation)})
                       : at::Shares{holderOf(operation)}};
  }
  return call;
}

CarrierCall& CarrierBuilder::consuming(const std::string& name) {
  CarrierCall& call = with(name, builder_->types.rvalueReferenceTo(record_->type));
  Operation& operation = call.operation;
  const size_t index = operation.parameters.size() - 1;
  call.parameterTypes[index] = design_.java;
  if (holdsPointers(*builder_, *record_->type)) {
    operation.parameterAnnotations[index] = {at::Shares{holderOf(operation)}};
  }
  return call;
}

void CarrierBuilder::addValueCalls() {
  construct("empty");
  change("assign", builder_->types.voidType(), "@self = @0").operation.annotations = {
      at::Restructures{}};
  consuming("value");
}

void CarrierBuilder::method(const JavaType& result, const std::string& name,
                            std::vector<JavaParameter> parameters, const JavaCode& body) {
  design_.methods.push_back({.modifiers = {Modifier::Default},
                             .result = result,
                             .name = name,
                             .parameters = std::move(parameters),
                             .body = body});
}

void CarrierBuilder::flag(const std::string& name, bool isSet) {
  if (isSet) method(Primitive::Boolean, name, {}, "return true;");
}

void CarrierBuilder::classConstant(const std::string& name, const JavaType& type) {
  method(JavaType(javaLang("Class"), {JavaType::wildcard()}), name, {},
         {"return ", type, ".class;"});
}

void CarrierBuilder::scalarConstant(CppShape::Base scalar) {
  method(javaLang("String"), "scalar", {}, {"return ", javaString(wordFor(scalar)), ";"});
}

CarrierDesign CarrierBuilder::finish(bool isMutable) {
  design_.isMutable = isMutable;
  flag("hasViews", hasViews_);
  flag("isLending", isLending_);
  flag("isOnlyPointers", isOnlyPointers(*builder_, *record_->type));
  return std::move(design_);
}

}  // namespace cxxtract
