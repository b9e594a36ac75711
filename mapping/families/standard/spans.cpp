// array and span, as views; and Java's lists for those and for an initializer_list.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/spans.h";

const Type& elementOf(const Record& record) { return *record.templateArguments[0].type; }

/// Nothing for a span of any length.
std::optional<std::uint64_t> extentOf(const Record& record) {
  const std::uint64_t extent = std::stoull(record.templateArguments[1].value);
  return extent > INT64_MAX ? std::nullopt : std::optional(extent);
}

const Type* elementsOf(PlanBuilder& builder, const Record& record) {
  return builder.types.referenceTo(&builder.types.arrayOf(elementOf(record), std::nullopt));
}

void addLength(PlanBuilder& builder, CarrierBuilder& calls, const Record& record) {
  calls.with("length", builder.types.longType()).isNeededToPassIn = true;
  if (const auto extent = extentOf(record)) {
    calls.method(Primitive::Long, "extent", {}, fmt::format("return {}L;", *extent));
  }
}

/// Has a span's constructor take its elements, which it then keeps.
void addElements(CarrierBuilder& calls, const Type* type) {
  CarrierCall& call = calls.with("elements", type);
  call.operation.parameterAnnotations[0] = {at::Kept{.by = {kResult}}};
}

std::optional<CarrierDesign> designSpan(PlanBuilder& builder, const Record& record,
                                        const TypeUse& inside, bool isView) {
  const Type* elements = elementsOf(builder, record);
  TypeUse use = inside.nested(TypeUse::Role::Parameter);
  use.style.isAlternate = isView;
  const std::optional<Crossing> crossing = arrayFamily(builder, *elements, use);
  if (!crossing) return std::nullopt;
  CarrierBuilder calls(builder, record, crossing->java, "SpanCarrier", {crossing->java}, kHeader);
  if (record.templateName == "std::span") {
    calls.construct("over", "+@0, static_cast<size_t>(@1)").isAlternate = isView;
    addElements(calls, elements);
    addLength(builder, calls, record);
  }
  if (isView) {
    calls.query("size", builder.types.longType(), "@self.size()").isNeededToGetOut = true;
    CarrierCall& view = calls.query("toJava", elements, "cxxtract::first_byte(@self)");
    view.isNeededToGetOut = true;
    view.operation.annotations = {at::Lends{}, at::Length{.method = "size"}};
  }
  CarrierDesign design = calls.finish();
  design.hasNarrowText = crossing->hasNarrowText;
  return design;
}

std::optional<CarrierDesign> designView(PlanBuilder& builder, const Record& record,
                                        const TypeUse& inside) {
  return designSpan(builder, record, inside, true);
}

std::optional<CarrierDesign> designArray(PlanBuilder& builder, const Record& record,
                                         const TypeUse& inside) {
  return designSpan(builder, record, inside, false);
}

/// A vector of the same elements, which C++ can change only through a span that is not const.
const Type* listOf(PlanBuilder& builder, const Record& record) {
  const Type* vector = builder.types.vectorOf(*elementOf(record).unqualified).type;
  const bool isWritten = record.templateName == "std::span" && !elementOf(record).isConst;
  return builder.types.referenceTo(isWritten ? vector : builder.types.constOf(vector));
}

std::optional<CarrierDesign> designList(PlanBuilder& builder, const Record& record,
                                        const TypeUse& inside) {
  const Type* list = listOf(builder, record);
  const auto crossing = containerFamily(builder, *list, inside.nested(TypeUse::Role::Parameter));
  if (!crossing) return std::nullopt;
  CarrierBuilder calls(builder, record, crossing->java, "SpanCarrier", {crossing->java}, kHeader);
  calls.construct("over", "@0.data(), static_cast<size_t>(@1)");
  addElements(calls, list);
  addLength(builder, calls, record);
  CarrierDesign design = calls.finish();
  design.hasNarrowText = crossing->hasNarrowText;
  return design;
}

bool isReadOnly(const Type& type) {
  return !type.isIndirect() || (type.isReference() && type.inner->isConst);
}

/// A parameter that the stub makes from a vector.
std::optional<Crossing> fromList(PlanBuilder& builder, const Record& record, const TypeUse& use,
                                 const std::string& conversion) {
  std::optional<Crossing> list = containerFamily(builder, *listOf(builder, record), use);
  if (!list) return std::nullopt;
  list->code = fmt::format("cxxtract::{}({})", conversion, list->code);
  list->includes.insert(kHeader);
  list->distance += 3;
  return list;
}

std::optional<Crossing> spanCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Type& element = elementOf(*type.target().record);
  if (!use.is(TypeUse::Role::Parameter) || !isReadOnly(type)) {
    return carry(builder, type, use, designView);
  }
  std::optional<Crossing> crossing;
  if (scalarOf(element) && !use.style.isAlternate) {
    crossing = carry(builder, type, use, designArray, "Array");
  } else if (!scalarOf(element) && use.style.isAlternate) {
    crossing = carry(builder, type, use, designList, "List");
  }
  if (!crossing) crossing = carry(builder, type, use, designView);
  if (crossing) crossing->hasAlternate = true;
  return crossing;
}

std::optional<Crossing> arrayCrossing(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  if (extentOf(record) == 0) return std::nullopt;
  if (use.is(TypeUse::Role::Result) && !type.isIndirect())
    return carry(builder, type, use, designView);
  const bool isParameter = use.is(TypeUse::Role::Parameter);
  if (isParameter && use.style.isAlternate && !scalarOf(elementOf(record)) && isReadOnly(type)) {
    return fromList(builder, record, use, fmt::format("to_array<{}>", record.type->spelling));
  }
  const bool isConst = type.target().isConst || (isParameter && !type.isIndirect());
  const Type* element = isConst ? builder.types.constOf(&elementOf(record)) : &elementOf(record);
  const Type& array = builder.types.arrayOf(*element, extentOf(record));
  if (use.is(TypeUse::Role::Memory) && !type.isIndirect()) return arrayFamily(builder, array, use);
  if (use.is(TypeUse::Role::Memory)) return std::nullopt;

  std::optional<Crossing> view = arrayFamily(builder, *builder.types.referenceTo(&array), use);
  if (!view) return std::nullopt;
  view->code = addressCrossing(
                   builder, type.isIndirect() ? type : *builder.types.constReferenceTo(&type), use)
                   .code;
  if (isParameter && !type.is(Type::Kind::Pointer)) view->annotations = {at::NonNull{}};
  // Nothing can point into the caller's array when the callee has a copy.
  if (!type.isIndirect()) {
    view->sort = Sort::Value;
    view->hasAlternate = true;
  }
  return view;
}

}  // namespace

std::optional<Crossing> spanFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record& record = *type.target().record;
  if (record.templateName == "std::span") return spanCrossing(builder, type, use);
  if (record.templateName == "std::array") return arrayCrossing(builder, type, use);
  if (record.templateName == "std::initializer_list" && use.is(TypeUse::Role::Parameter) &&
      isReadOnly(type)) {
    return fromList(builder, record, use, "to_initializer_list");
  }
  return std::nullopt;
}

}  // namespace cxxtract
