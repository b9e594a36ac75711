// Classes with begin() and end(), as Iterable and with stream().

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
// The same class and carrier, where Java wants a Stream.
constexpr const char* kStreamTemplate = "cxxtract::streamed_cursor";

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

const Record& cursorOver(PlanBuilder& builder, const Record& range, const char* templateName) {
  const bool isMutable = walksAsMutable(range);
  const Type* walked = isMutable ? range.type : builder.types.constOf(range.type);
  Record& cursor = builder.types.addRecord(
      fmt::format("cxxtract::cursor<{}{}>", walked->spelling,
                  range.origin == Origin::Standard ? ", cxxtract::standard_base" : ""));
  cursor.name = "cursor";
  cursor.origin = Origin::Standard;
  cursor.templateName = templateName;
  cursor.templateArguments = {
      {.type = range.type},
      {.type = isMutable ? range.rangeElement : range.constRangeElement, .isDefault = true}};
  return cursor;
}

/// Adds a method that begins a walk, for each constness that the range allows.
void addWalk(PlanBuilder& builder, MemberScope& scope, Operation walk) {
  const Record& range = *scope.record;
  walk.declaration = &range;
  walk.label = range.qualifiedName + "::iterator";
  walk.includes = {kHeader};
  walk.annotations = {at::Lends{}};
  walk.statesLifetimes = true;
  for (const bool isConst : {false, true}) {
    if (isConst ? range.constRangeElement == nullptr : !walksAsMutable(range)) continue;
    walk.receiver = isConst ? builder.types.constReferenceTo(range.type)
                            : builder.types.referenceTo(range.type);
    walk.expression = fmt::format("@self, {}", isConst);
    scope.add(walk);
  }
}

/// Also in another base of a subclass, where the two could not both have the name.
bool hasOwnStream(PlanBuilder& builder, MemberScopes& scopes, const Record& range) {
  const auto isStream = [](const OperationPtr& operation) {
    return operation->name == "stream" && operation->naming == Operation::Naming::Real &&
           (operation->parameters.empty() || !operation->parameters[0].defaultArgument.empty());
  };
  for (const Record* derived : builder.inputs.hierarchy.descendants(range)) {
    for (const Record* relative : Hierarchy::ancestors(*derived)) {
      if (std::ranges::any_of(scopes.of(*relative).operations, isStream)) return true;
    }
  }
  return false;
}

void addWalks(PlanBuilder& builder, MemberScopes& scopes, const Record& range) {
  const Record& cursor = cursorOver(builder, range, kCursorTemplate);
  const auto iterator = cursorFamily(builder, *cursor.type, {.role = TypeUse::Role::Result});
  if (!iterator) return;
  addWalk(builder, scopes.of(range),
          {.naming = Operation::Naming::Fixed,
           .name = "iterator",
           .result = cursor.type,
           .implements = JavaType(javaLang("Iterable"), iterator->java.arguments)});
  if (hasOwnStream(builder, scopes, range)) return;
  addWalk(builder, scopes.of(range),
          {.naming = Operation::Naming::Fixed,
           .name = "stream",
           .result = cursorOver(builder, range, kStreamTemplate).type});
}

bool isRange(const Record& record) {
  return record.rangeElement != nullptr || record.constRangeElement != nullptr;
}

/// Finds the ranges of other libraries that Java can get hold of and has no type of its own for.
/// What a view is built from stays inside it, and would only add stubs.
class OtherRanges {
 public:
  explicit OtherRanges(PlanBuilder& builder) : builder_(&builder) {
    const Api& api = builder.inputs.api;
    for (const Function& function : api.functions) {
      if (!isOffered(function)) continue;
      reach(function.result);
      for (const Parameter& parameter : function.parameters) {
        // As a parameter it is a List.
        const Record* record = parameter.type->target().record;
        if (record == nullptr || record->templateName != "std::initializer_list")
          reach(parameter.type);
      }
    }
    for (const Field& field : api.fields) {
      if (isOffered(field)) reach(field.type);
    }
    for (const Variable& variable : api.variables) {
      if (isOffered(variable)) reach(variable.type);
    }
    for (const Record& record : api.records) {
      if (record.origin == Origin::Own && isOffered(record)) reachElements(record);
    }
  }

  [[nodiscard]] bool contains(const Record& record) const { return found_.contains(&record); }

 private:
  [[nodiscard]] bool isOffered(const Declaration& declaration) const {
    return declaration.access == Access::Public && !builder_->inputs.rules.skipOf(declaration);
  }

  void reach(const Type* type) {
    for (; type != nullptr; type = type->inner) {
      for (const Type* parameter : type->parameters) reach(parameter);
      if (type->is(Type::Kind::Record)) reach(*type->record);
    }
  }

  void reach(const Record& record) {
    if (record.origin == Origin::Own || !seen_.insert(&record).second) return;
    if (isRange(record) && isSeenAsItself(record)) {
      found_.insert(&record);
      reachElements(record);
      return;
    }
    for (const TemplateArgument& argument : record.templateArguments) reach(argument.type);
  }

  void reachElements(const Record& record) {
    reach(record.rangeElement);
    reach(record.constRangeElement);
  }

  /// A base leaves the choice of the element to the library's class that derives from it.
  [[nodiscard]] bool isSeenAsItself(const Record& record) const {
    const Inputs& inputs = builder_->inputs;
    if (inputs.rules.skipOf(record) || inputs.imports.find(record) != nullptr ||
        std::ranges::count(inputs.hierarchy.descendants(record), Origin::Own, &Record::origin) >
            0) {
      return false;
    }
    const auto crossing = crossingOf(*builder_, *builder_->types.constReferenceTo(record.type),
                                     {.role = TypeUse::Role::Result});
    return crossing && crossing->sort == Sort::Object && crossing->java == builder_->javaOf(record);
  }

  PlanBuilder* builder_;
  std::set<const Record*> seen_;
  std::set<const Record*> found_;
};

}  // namespace

std::optional<Crossing> cursorFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const std::string& name = type.target().record->templateName;
  if (name != kCursorTemplate && name != kStreamTemplate) return std::nullopt;
  std::optional<Crossing> crossing = carry(builder, type, use, designCursor);
  if (crossing && name == kStreamTemplate) {
    crossing->java.name = {"java.util.stream", "Stream"};
    crossing->hasNarrowText = false;
  }
  return crossing;
}

void addIterators(PlanBuilder& builder, MemberScopes& scopes) {
  const OtherRanges others(builder);
  const std::set<const Record*> ranges =
      builder.inputs.hierarchy.topmost([&](const Record& record) {
        const bool isOwn = record.origin == Origin::Own && builder.inputs.bindsMembersOf(record);
        return isOwn ? isRange(record) : others.contains(record);
      });
  for (const Record& record : builder.inputs.api.records) {
    if (ranges.contains(&record)) addWalks(builder, scopes, record);
  }
}

}  // namespace cxxtract
