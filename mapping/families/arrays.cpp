// Arrays in C++'s memory, as views; and Java's arrays of objects, as copies.

#include "mapping/families/families.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `bounds` is `[3]`, `[]` or `*`.
std::optional<Crossing> viewOf(PlanBuilder& builder, const Type& element,
                               const CppShape::Suffix& bounds, const TypeUse& use) {
  if (const std::optional<Scalar> scalar = scalarOf(element)) {
    return Crossing{.java = specialised("CppArray", scalar->sameWidth),
                    .as = CppShape(scalar->as).constIf(element.isConst).with(bounds)};
  }
  std::optional<Crossing> view = crossingOf(builder, element, use.nested(TypeUse::Role::Memory));
  if (!view || !view->isInMemory) return std::nullopt;
  view->java = JavaType(runtimeClass("CppArray"), {view->java});
  view->as = view->as.constIf(element.isConst).with(bounds);
  view->isAsImplied = false;
  return view;
}

CppShape::Suffix boundsOf(const Type& array) {
  return {CppShape::Suffix::Kind::Array, array.length == 0 ? std::nullopt : array.length};
}

/// A pointer and a count, where the elements are not numbers.
std::optional<Crossing> copyOf(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Type& element = *type.inner;
  const bool isList = element.is(Type::Kind::Pointer);
  // A Ref already serves for `argv`, so an array of text is the second form.
  const bool isText = isList && codeUnitOf(*element.inner);
  if (use.style.isAlternate != isText) return std::nullopt;
  const Type& item = element.target();
  const bool fits =
      isList ? isText || item.is(Type::Kind::Record)
             : item.is(Type::Kind::Enum) || (item.is(Type::Kind::Record) && isPlain(*item.record));
  const Type& stored = isText ? *builder.types.pointerTo(builder.types.constOf(&item)) : element;
  const std::optional<Crossing> inner =
      fits ? crossingOf(builder, *stored.unqualified, use.nested(TypeUse::Role::Memory))
           : std::nullopt;
  if (!inner || inner->carrier) return std::nullopt;
  Crossing crossing = addressCrossing(builder, type, use);
  crossing.java = inner->java.array();
  crossing.as = shapeOf(type, inner->as);
  crossing.hasNarrowText = inner->hasNarrowText;
  return crossing;
}

std::optional<Crossing> anyArray(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (type.is(Type::Kind::Array) && use.is(TypeUse::Role::Memory)) {
    std::optional<Crossing> view = viewOf(builder, *type.inner, boundsOf(type), use);
    if (view) view->isInMemory = true;
    return view;
  }
  const bool isWhole = type.target().is(Type::Kind::Array) && !type.is(Type::Kind::Pointer);
  const bool isCounted = type.is(Type::Kind::Pointer) && use.isCounted;
  if (isCounted && use.is(TypeUse::Role::Parameter)) return copyOf(builder, type, use);
  if (!isWhole && !isCounted) return std::nullopt;

  const Type& array = type.target();
  std::optional<Crossing> view =
      isWhole ? viewOf(builder, *array.inner, boundsOf(array), use)
              : viewOf(builder, *type.inner, {CppShape::Suffix::Kind::Pointer}, use);
  if (!view) return std::nullopt;
  const Crossing address = addressCrossing(builder, type, use);
  view->code = address.code;
  view->isAddress = true;
  view->isDirect = address.isDirect;
  view->isInMemory = address.isInMemory;
  if (const auto scalar = isWhole ? scalarOf(*array.inner) : std::nullopt;
      scalar && use.is(TypeUse::Role::Parameter) && !use.style.isAlternate) {
    view->java = JavaType(scalar->sameWidth).array();
  }
  return view;
}

}  // namespace

std::optional<Crossing> arrayFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  std::optional<Crossing> crossing = anyArray(builder, type, use);
  if (crossing) crossing->sort = Sort::Buffer;
  return crossing;
}

}  // namespace cxxtract
