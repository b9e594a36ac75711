#include "mapping/families/standard/standard.h"

#include <fmt/format.h>

#include <array>

#include "mapping/families/standard/families.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `asList()`, `asPair()`, `asString()`: a base that Java sees as one of its own types.
void addBaseAccessors(PlanBuilder& builder, MemberScope& scope, const Record& base) {
  DerivedTypes& types = builder.types;
  const Record& record = *scope.record;
  const Type* constant = types.constOf(base.type);
  const auto crossing =
      crossingOf(builder, *types.rvalueReferenceTo(base.type), {.role = TypeUse::Role::Result});
  if (!crossing || crossing->sort == Sort::Object || base.smartPointer) return;
  const std::string name =
      base.templateName == "std::variant" ? "asVariant" : "as" + crossing->java.name.topLevel();
  const auto accessor = [&](const Type* receiver, const Type* result) {
    return Operation{.naming = Operation::Naming::Invented,
                     .name = name,
                     .declaration = &record,
                     .label = fmt::format("{}::{}", record.qualifiedName, name),
                     .receiver = types.referenceTo(receiver),
                     .result = types.rvalueReferenceTo(result),
                     .expression = fmt::format("static_cast<{}&>(@self)", result->spelling),
                     .statesLifetimes = true};
  };
  const bool isText = crossing->sort != Sort::Carried && textCharacterOf(*base.type);
  for (const bool isConst : {false, true}) {
    if (isText && !isConst) continue;
    Operation read =
        isConst ? accessor(types.constOf(record.type), constant) : accessor(record.type, base.type);
    if (!isText) read.annotations = {at::Lends{}};
    scope.add(std::move(read));
  }
  if (base.templateName == "std::basic_istream" || base.templateName == "std::basic_ostream")
    return;
  Operation write = accessor(record.type, base.type);
  write.parameters = {{.name = "value", .type = types.referenceTo(constant)}};
  write.result = types.voidType();
  write.expression += " = @0";
  write.statesLifetimes = false;
  scope.add(std::move(write));
}

}  // namespace

std::optional<Crossing> standardFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  static constexpr std::array kFamilies{stringFamily, containerFamily, spanFamily,  compositeFamily,
                                        valueFamily,  streamFamily,    cursorFamily};
  if (type.is(Type::Kind::VaList)) return vaListFamily(builder, type, use);
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record) || target.record->origin != Origin::Standard) return {};
  for (Family* family : kFamilies) {
    if (auto crossing = family(builder, type, use)) return crossing;
  }
  return std::nullopt;
}

void addStandardMembers(PlanBuilder& builder, MemberScopes& scopes) {
  addIterators(builder, scopes);
  addIteratorMembers(builder, scopes);
  for (const Record& record : builder.inputs.api.records) {
    // A variant's interface has to claim its name before an opaque handle can.
    if (record.templateName == "std::variant") {
      compositeFamily(builder, *record.type, {.role = TypeUse::Role::Result});
    }
    if (!builder.inputs.bindsMembersOf(record)) continue;
    for (const Base& base : record.bases) {
      if (base.access == Access::Public && base.record->origin == Origin::Standard) {
        addBaseAccessors(builder, scopes.of(record), *base.record);
      }
    }
  }
}

}  // namespace cxxtract
