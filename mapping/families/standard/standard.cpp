#include "mapping/families/standard/standard.h"

#include <fmt/format.h>

#include <array>

#include "mapping/families/families.h"
#include "mapping/families/standard/families.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// `asList()`, `asPair()`, `asString()`: a base that Java sees as one of its own types.
void addBaseAccessors(Context& context, Scope& scope, const Record& base) {
  DerivedTypes& types = context.types;
  const Record& record = *scope.record;
  const Type* constant = types.constOf(base.type);
  const auto crossing =
      crossingOf(context, *types.rvalueReferenceTo(base.type), {.role = Use::Role::Result});
  if (!crossing || crossing->sort == Crossing::Sort::Object || base.smartPointer) return;
  const JavaClassName java = classNameOf(classesIn(crossing->java).front());
  const std::string name =
      base.templateName == "std::variant" ? "asVariant" : "as" + java.topLevel();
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
  const bool isText = crossing->sort != Crossing::Sort::Carried && textCharacterOf(*base.type);
  for (const bool isConst : {false, true}) {
    if (isText && !isConst) continue;
    Operation read =
        isConst ? accessor(types.constOf(record.type), constant) : accessor(record.type, base.type);
    if (!isText) read.annotations = {annotation("Lends")};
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

std::optional<Crossing> standardFamily(Context& context, const Type& type, const Use& use) {
  static constexpr std::array kFamilies{stringFamily, containerFamily, spanFamily,  compositeFamily,
                                        valueFamily,  streamFamily,    cursorFamily};
  if (type.is(Type::Kind::MemberPointer)) return memberPointerFamily(context, type, use);
  if (type.is(Type::Kind::VaList)) return vaListFamily(context, type, use);
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record) || target.record->origin != Origin::Standard) return {};
  for (Family* family : kFamilies) {
    if (auto crossing = family(context, type, use)) return crossing;
  }
  return std::nullopt;
}

void addStandardMembers(Context& context, Scopes& scopes) {
  addIterators(context, scopes);
  addIteratorMembers(context, scopes);
  for (const Record& record : context.api.records) {
    // A variant's interface has to claim its name before an opaque handle can.
    if (record.templateName == "std::variant") {
      compositeFamily(context, *record.type, {.role = Use::Role::Result});
    }
    if (!context.bindsMembersOf(record)) continue;
    for (const Base& base : record.bases) {
      if (base.access == Access::Public && base.record->origin == Origin::Standard) {
        addBaseAccessors(context, scopes.of(record), *base.record);
      }
    }
  }
}

}  // namespace cxxtract
