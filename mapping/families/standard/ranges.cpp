// Classes with begin() and end(), as Iterable.

#include <fmt/format.h>

#include <algorithm>

#include "mapping/families/carrier_builder.h"
#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

constexpr const char* kHeader = "cxxtract/ranges.h";
constexpr const char* kCursorTemplate = "cxxtract::cursor";

/// Whether a copy is as good as the original for writing, since it only points at what changes.
bool isHandle(const Type& type) {
  if (!type.is(Type::Kind::Record)) return type.isIndirect();
  const Record& record = *type.record;
  if (record.smartPointer) return true;
  if (record.origin == Origin::Standard) {
    return (record.templateName == "std::pair" || record.templateName == "std::optional") &&
           std::ranges::any_of(record.templateArguments, [](const TemplateArgument& argument) {
             return argument.type != nullptr && isHandle(*argument.type);
           });
  }
  // Only a class that leaves its pointers alone shares what they point at with its copies.
  const auto isShared = [&](const Type* field) {
    return field->isIndirect()
               ? record.hasTrivialDestructor
               : field->is(Type::Kind::Record) &&
                     (field->record->origin != Origin::Standard || field->record->smartPointer) &&
                     isHandle(*field);
  };
  return std::ranges::count(record.fields, Access::Public, &Field::access) == 0 &&
         std::ranges::all_of(record.storedTypes, isShared) &&
         std::ranges::all_of(record.bases,
                             [](const Base& base) { return isHandle(*base.record->type); });
}

/// For elements that come by reference, and so may lie in the range or in the iterator.
void addReferenceCalls(PlanBuilder& builder, CarrierBuilder& calls, const Record& cursor,
                       const Part& element) {
  const Type* boolean = builder.types.boolType();
  calls.query("isConst", boolean, "@self.is_const()");
  calls.read("view", element, "@self.current()");
  if (element.isCopyable) {
    calls.query("isStable", boolean, "@self.is_stable()");
    calls.copy("copy", element, "@self.current()");
    calls.flag("wouldLoseWrites", !isHandle(*element.type));
    return;
  }
  // Moving from the range itself would empty it, so any doubt leaves the element where it is.
  const Record& range = *cursor.templateArguments[0].type->record;
  const bool isInRange = builder.inputs.holdings.of(range).parts.contains(element.type->record);
  calls.query("isStable", boolean, isInRange ? "!@self.is_inside()" : "!@self.is_passing()");
  calls.constant("canLeave", boolean,
                 fmt::format("std::is_constructible<{}, {}>::value", element.value->spelling,
                             builder.types.rvalueReferenceTo(element.type)->spelling));
  calls.copy("copy", element, "std::move(@self.current())");
}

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
    if (element->type->is(Type::Kind::Pointer)) {
      calls.constant("byteSize", builder.types.longType(),
                     fmt::format("sizeof({})", cursor.type->spelling));
    }
  } else if (!given.isReference()) {
    calls.copy("copy", *element, "@self.current()").isNeededToGetOut = true;
  } else {
    addReferenceCalls(builder, calls, cursor, *element);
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
