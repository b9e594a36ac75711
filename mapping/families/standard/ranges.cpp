// Classes with begin() and end(), as Iterable.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/ranges.h";
constexpr const char* kCursorTemplate = "cxxtract::cursor";

std::optional<CarrierDesign> designCursor(PlanBuilder& builder, const Record& cursor,
                                          const TypeUse& inside) {
  const Type& given = *cursor.templateArguments[1].type;
  const std::optional<Part> element =
      partOf(builder, given.isReference() ? given.inner : &given, inside);
  if (!element) return std::nullopt;
  const Type* boolean = builder.types.boolType();
  const JavaType java = JavaType(javaUtil("Iterator"), {element->java});
  CarrierBuilder calls(builder, cursor, java, "RangeCarrier", {element->java}, kHeader);
  calls.constant("isOnlyPointers", boolean, cursor.type->spelling + "::kIsOnlyPointers");
  calls.query("advance", boolean, "@self.advance()").isNeededToGetOut = true;
  calls.query("isIntact", boolean, "@self.is_intact()").isNeededToGetOut = true;
  if (!element->isView) {
    calls.read("copy", *element, "@self.current()");
  } else if (!given.isReference()) {
    calls.copy("copy", *element, "@self.current()").isNeededToGetOut = true;
  } else {
    calls.query("isConst", boolean, "@self.is_const()");
    calls.read("view", *element, "@self.current()");
    calls.query("isStable", boolean, element->isCopyable ? "@self.is_stable()" : "true");
    if (element->isCopyable) calls.copy("copy", *element, "@self.current()");
  }
  return calls.finish(true);
}

/// Only elements that can be changed are worth a begin() that is not const.
bool walksAsMutable(const Record& range) {
  const Type* element = range.rangeElement;
  return range.constRangeElement == nullptr ||
         (element != nullptr && element->is(Type::Kind::Reference) && !element->inner->isConst &&
          element->inner->is(Type::Kind::Record));
}

void addIterator(PlanBuilder& builder, MemberScope& scope) {
  const Record& range = *scope.record;
  const bool isMutable = walksAsMutable(range);
  const Type* walked = isMutable ? range.type : builder.types.constOf(range.type);
  Record& cursor = builder.types.addRecord(fmt::format("cxxtract::cursor<{}>", walked->spelling));
  cursor.name = "cursor";
  cursor.origin = Origin::Standard;
  cursor.templateName = kCursorTemplate;
  cursor.templateArguments = {
      {.type = range.type},
      {.type = isMutable ? range.rangeElement : range.constRangeElement, .isDefault = true}};
  const auto iterator = cursorFamily(builder, *cursor.type, {.role = TypeUse::Role::Result});
  if (!iterator) return;

  for (const bool isConst : {false, true}) {
    if (isConst ? range.constRangeElement == nullptr : !isMutable) continue;
    scope.add({.naming = Operation::Naming::Fixed,
               .name = "iterator",
               .declaration = &range,
               .label = range.qualifiedName + "::iterator",
               .receiver = isConst ? builder.types.constReferenceTo(range.type)
                                   : builder.types.referenceTo(range.type),
               .result = cursor.type,
               .expression = fmt::format("@self, {}", isConst),
               .includes = {kHeader},
               .implements = JavaType(javaLang("Iterable"), iterator->java.arguments),
               .annotations = {at::Lends{}},
               .statesLifetimes = true});
  }
}

}  // namespace

std::optional<Crossing> cursorFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  if (type.target().record->templateName != kCursorTemplate) return std::nullopt;
  return carry(builder, type, use, designCursor);
}

void addIterators(PlanBuilder& builder, MemberScopes& scopes) {
  const std::set<const Record*> ranges =
      builder.inputs.hierarchy.topmost([&](const Record& record) {
        return builder.inputs.bindsMembersOf(record) &&
               (record.rangeElement != nullptr || record.constRangeElement != nullptr);
      });
  for (const Record& record : builder.inputs.api.records) {
    if (ranges.contains(&record)) addIterator(builder, scopes.of(record));
  }
}

}  // namespace cxxtract
