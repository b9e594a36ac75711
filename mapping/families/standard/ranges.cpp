// Classes with begin() and end(), as Iterable.

#include <fmt/format.h>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/ranges.h";
constexpr const char* kCursorTemplate = "cxxtract::cursor";

std::optional<CarrierDesign> designCursor(Context& context, const Record& cursor,
                                          const Use& inside) {
  const Type& given = *cursor.templateArguments[1].type;
  const std::optional<Part> element =
      partOf(context, given.isReference() ? given.inner : &given, inside);
  if (!element) return std::nullopt;
  const Type* boolean = context.types.boolType();
  const JavaCode java = generic(javaClass("java.util", "Iterator"), {element->java});
  Designer designer(context, cursor, java, "RangeCarrier", {element->java}, kHeader);
  designer.constant("isOnlyPointers", boolean, cursor.type->spelling + "::kIsOnlyPointers");
  designer.query("advance", boolean, "@self.advance()").isNeededToGetOut = true;
  designer.query("isIntact", boolean, "@self.is_intact()").isNeededToGetOut = true;
  if (!element->isView) {
    designer.read("copy", *element, "@self.current()");
  } else if (!given.isReference()) {
    designer.copy("copy", *element, "@self.current()").isNeededToGetOut = true;
  } else {
    designer.query("isConst", boolean, "@self.is_const()");
    designer.read("view", *element, "@self.current()");
    designer.query("isStable", boolean, element->isCopyable ? "@self.is_stable()" : "true");
    if (element->isCopyable) designer.copy("copy", *element, "@self.current()");
  }
  return designer.finish(true);
}

/// Only elements that can be changed are worth a begin() that is not const.
bool walksAsMutable(const Record& range) {
  const Type* element = range.rangeElement;
  return range.constRangeElement == nullptr ||
         (element != nullptr && element->is(Type::Kind::Reference) && !element->inner->isConst &&
          element->inner->is(Type::Kind::Record));
}

void addIterator(Context& context, Scope& scope) {
  const Record& range = *scope.record;
  const bool isMutable = walksAsMutable(range);
  const Type* walked = isMutable ? range.type : context.types.constOf(range.type);
  Record& cursor = context.types.addRecord(fmt::format("cxxtract::cursor<{}>", walked->spelling));
  cursor.name = "cursor";
  cursor.origin = Origin::Standard;
  cursor.templateName = kCursorTemplate;
  cursor.templateArguments = {
      {.type = range.type},
      {.type = isMutable ? range.rangeElement : range.constRangeElement, .isDefault = true}};
  const auto iterator = cursorFamily(context, *cursor.type, {.role = Use::Role::Result});
  if (!iterator) return;

  for (const bool isConst : {false, true}) {
    if (isConst ? range.constRangeElement == nullptr : !isMutable) continue;
    scope.add({.naming = Operation::Naming::Fixed,
               .name = "iterator",
               .declaration = &range,
               .label = range.qualifiedName + "::iterator",
               .receiver = isConst ? context.types.constReferenceTo(range.type)
                                   : context.types.referenceTo(range.type),
               .result = cursor.type,
               .expression = fmt::format("@self, {}", isConst),
               .includes = {kHeader},
               .implements = javaLang("Iterable") + iterator->java.substr(iterator->java.find('<')),
               .annotations = {annotation("Lends")},
               .statesLifetimes = true});
  }
}

}  // namespace

std::optional<Crossing> cursorFamily(Context& context, const Type& type, const Use& use) {
  if (type.target().record->templateName != kCursorTemplate) return std::nullopt;
  return carry(context, type, use, designCursor);
}

void addIterators(Context& context, Scopes& scopes) {
  const std::set<const Record*> ranges = context.hierarchy.topmost([&](const Record& record) {
    return context.bindsMembersOf(record) &&
           (record.rangeElement != nullptr || record.constRangeElement != nullptr);
  });
  for (const Record& record : context.api.records) {
    if (ranges.contains(&record)) addIterator(context, scopes.of(record));
  }
}

}  // namespace cxxtract
