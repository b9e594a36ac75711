// array and span, as views; and Java's lists for those and for an initializer_list.

#include <fmt/format.h>

#include <deque>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/spans.h";

struct ArrayTypes {
  explicit ArrayTypes(Context&) {}
  std::deque<Type> types;
};

const Type& elementOf(const Record& record) { return *record.templateArguments[0].type; }

/// Nothing for a span of any length.
std::optional<std::uint64_t> extentOf(const Record& record) {
  const std::uint64_t extent = std::stoull(record.templateArguments[1].value);
  return extent > INT64_MAX ? std::nullopt : std::optional(extent);
}

/// The built-in array with the same elements.
const Type& builtInArray(Context& context, const Type& element,
                         std::optional<std::uint64_t> length) {
  Type& array = context.memo<ArrayTypes>().types.emplace_back();
  const std::string bounds = length ? fmt::format("[{}]", *length) : "[]";
  array = {.kind = Type::Kind::Array,
           .isConst = element.isConst,
           .unqualified = &array,
           .spelling = context.types.simpleSpelling(element) + bounds,
           .display = element.display + bounds,
           .inner = &element,
           .length = length};
  return array;
}

const Type* elementsOf(Context& context, const Record& record) {
  return context.types.referenceTo(&builtInArray(context, elementOf(record), std::nullopt));
}

void addLength(Context& context, Designer& designer, const Record& record) {
  designer.with("length", context.types.longType()).isNeededToPassIn = true;
  if (const auto extent = extentOf(record)) {
    designer.method("long", "extent", {}, fmt::format("return {}L;", *extent));
  }
}

/// Has a span's constructor take its elements, which it then keeps.
void addElements(Designer& designer, const Type* type) {
  CarrierCall& call = designer.with("elements", type);
  call.operation.parameterAnnotations[0] = {
      annotation("Kept", {element("by", metadataClass("Holder") + ".RESULT")})};
}

std::optional<CarrierDesign> designSpan(Context& context, const Record& record, const Use& inside,
                                        bool isView) {
  const Type* elements = elementsOf(context, record);
  Use use = inside.nested(Use::Role::Parameter);
  use.style.isAlternate = isView;
  const std::optional<Crossing> crossing = arrayFamily(context, *elements, use);
  if (!crossing) return std::nullopt;
  Designer designer(context, record, crossing->java, "SpanCarrier", {crossing->java}, kHeader);
  if (record.templateName == "std::span") {
    designer.construct("over", "+@0, static_cast<size_t>(@1)").isAlternate = isView;
    addElements(designer, elements);
    addLength(context, designer, record);
  }
  if (isView) {
    designer.query("size", context.types.longType(), "@self.size()").isNeededToGetOut = true;
    CarrierCall& view = designer.query("toJava", elements, "cxxtract::first_byte(@self)");
    view.isNeededToGetOut = true;
    view.operation.annotations = {annotation("Lends"),
                                  annotation("Length", {textElement("method", "size")})};
  }
  CarrierDesign design = designer.finish();
  design.hasNarrowText = crossing->hasNarrowText;
  return design;
}

std::optional<CarrierDesign> designView(Context& context, const Record& record, const Use& inside) {
  return designSpan(context, record, inside, true);
}

std::optional<CarrierDesign> designArray(Context& context, const Record& record,
                                         const Use& inside) {
  return designSpan(context, record, inside, false);
}

/// A vector of the same elements, which C++ can change only through a span that is not const.
const Type* listOf(Context& context, const Record& record) {
  const Type* vector = vectorOf(context, *elementOf(record).unqualified).type;
  const bool isWritten = record.templateName == "std::span" && !elementOf(record).isConst;
  return context.types.referenceTo(isWritten ? vector : context.types.constOf(vector));
}

std::optional<CarrierDesign> designList(Context& context, const Record& record, const Use& inside) {
  const Type* list = listOf(context, record);
  const auto crossing = containerFamily(context, *list, inside.nested(Use::Role::Parameter));
  if (!crossing) return std::nullopt;
  Designer designer(context, record, crossing->java, "SpanCarrier", {crossing->java}, kHeader);
  designer.construct("over", "@0.data(), static_cast<size_t>(@1)");
  addElements(designer, list);
  addLength(context, designer, record);
  CarrierDesign design = designer.finish();
  design.hasNarrowText = crossing->hasNarrowText;
  return design;
}

bool isReadOnly(const Type& type) {
  return !type.isIndirect() || (type.isReference() && type.inner->isConst);
}

/// A parameter that the stub makes from a vector.
std::optional<Crossing> fromList(Context& context, const Record& record, const Use& use,
                                 const std::string& conversion) {
  std::optional<Crossing> list = containerFamily(context, *listOf(context, record), use);
  if (!list) return std::nullopt;
  list->code = fmt::format("cxxtract::{}({})", conversion, list->code);
  list->includes.insert(kHeader);
  list->distance += 3;
  return list;
}

std::optional<Crossing> spanCrossing(Context& context, const Type& type, const Use& use) {
  const Type& element = elementOf(*type.target().record);
  if (!use.is(Use::Role::Parameter) || !isReadOnly(type)) {
    return carry(context, type, use, designView);
  }
  std::optional<Crossing> crossing;
  if (scalarOf(element) && !use.style.isAlternate) {
    crossing = carry(context, type, use, designArray, "Array");
  } else if (!scalarOf(element) && use.style.isAlternate) {
    crossing = carry(context, type, use, designList, "List");
  }
  if (!crossing) crossing = carry(context, type, use, designView);
  if (crossing) crossing->hasAlternate = true;
  return crossing;
}

std::optional<Crossing> arrayCrossing(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.target().record;
  if (extentOf(record) == 0) return std::nullopt;
  if (use.is(Use::Role::Result) && !type.isIndirect()) return carry(context, type, use, designView);
  const bool isParameter = use.is(Use::Role::Parameter);
  if (isParameter && use.style.isAlternate && !scalarOf(elementOf(record)) && isReadOnly(type)) {
    return fromList(context, record, use, fmt::format("to_array<{}>", record.type->spelling));
  }
  const bool isConst = type.target().isConst || (isParameter && !type.isIndirect());
  const Type* element = isConst ? context.types.constOf(&elementOf(record)) : &elementOf(record);
  const Type& array = builtInArray(context, *element, extentOf(record));
  if (use.is(Use::Role::Memory) && !type.isIndirect()) return arrayFamily(context, array, use);
  if (use.is(Use::Role::Memory)) return std::nullopt;

  std::optional<Crossing> view = arrayFamily(context, *context.types.referenceTo(&array), use);
  if (!view) return std::nullopt;
  view->code = addressCrossing(
                   context, type.isIndirect() ? type : *context.types.constReferenceTo(&type), use)
                   .code;
  if (isParameter && !type.is(Type::Kind::Pointer)) view->annotations = {annotation("NonNull")};
  // Nothing can point into the caller's array when the callee has a copy.
  if (!type.isIndirect()) {
    view->sort = Crossing::Sort::Value;
    view->hasAlternate = true;
  }
  return view;
}

}  // namespace

std::optional<Crossing> spanFamily(Context& context, const Type& type, const Use& use) {
  const Record& record = *type.target().record;
  if (record.templateName == "std::span") return spanCrossing(context, type, use);
  if (record.templateName == "std::array") return arrayCrossing(context, type, use);
  if (record.templateName == "std::initializer_list" && use.is(Use::Role::Parameter) &&
      isReadOnly(type)) {
    return fromList(context, record, use, "to_initializer_list");
  }
  return std::nullopt;
}

}  // namespace cxxtract
