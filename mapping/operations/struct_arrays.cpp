#include "mapping/operations/struct_arrays.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "mapping/forms/instantiation_order.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"

namespace cxxtract {
namespace {

constexpr const char* kName = "createArray";

bool isDefaultConstructor(const Function* function) {
  return function->kind == Function::Kind::Constructor && function->access == Access::Public &&
         (function->parameters.empty() || !function->parameters[0].defaultArgument.empty());
}

bool canFillArray(const PlanBuilder& builder, const Record& record) {
  return record.isComplete && record.size > 0 && !record.isPolymorphic &&
         record.destructorAccess == Access::Public &&
         (builder.inputs.isC() || std::ranges::any_of(record.functions, isDefaultConstructor));
}

/// The stub that deletes such an array; nothing if it does not compile.
std::optional<std::string> deleterOf(PlanBuilder& builder, const Record& record) {
  Piece piece = makeStub(record.qualifiedName + "::deleteArray", {"void* first"},
                         fmt::format("{}[] static_cast<{}>(first);\nreturn 0;", deleteFor(record),
                                     builder.types.pointerTo(record.type)->spelling));
  needArgumentsFirst(builder, *record.type, piece.needs);
  std::string stub = builder.stubs.offer(std::move(piece));
  if (builder.stubs.failureOf(stub)) return std::nullopt;
  builder.stubs.use(stub);
  return stub;
}

void addArrayConstructor(PlanBuilder& builder, MemberScope& scope) {
  const Record& record = *scope.record;
  DerivedTypes& types = builder.types;
  Operation create{.naming = Operation::Naming::Optional,
                   .name = kName,
                   .declaration = &record,
                   .label = fmt::format("{}::{}", record.qualifiedName, kName),
                   .parameters = {{.name = "length", .type = types.longType()}},
                   .result = types.referenceTo(&types.arrayOf(*record.type, std::nullopt)),
                   .statesLifetimes = true};
  if (builder.inputs.isC()) {
    create.kind = Operation::Kind::Allocate;
  } else {
    const std::optional<std::string> deleter = deleterOf(builder, record);
    if (!deleter) return;
    create.expression =
        fmt::format("*{} {}[@0]()", newFor(record), types.simpleSpelling(*record.type));
    create.annotations = {at::Length{.parameter = 0}, at::Owned{*deleter}};
  }
  scope.add(std::move(create));
}

}  // namespace

void addArrayConstructors(PlanBuilder& builder, MemberScopes& scopes) {
  std::unordered_set<const Record*> passedByPointer;
  for (const Function& function : builder.inputs.api.functions) {
    for (const Parameter& parameter : function.parameters) {
      if (parameter.type->is(Type::Kind::Pointer))
        passedByPointer.insert(parameter.type->inner->record);
    }
  }
  for (const Record& record : builder.inputs.api.records) {
    if (record.origin == Origin::Standard || !builder.inputs.bindsMembersOf(record) ||
        !canFillArray(builder, record)) {
      continue;
    }
    MemberScope& scope = scopes.of(record);
    const bool isStruct = std::ranges::count(record.fields, Access::Public, &Field::access) > 0;
    if ((isStruct || (isPlain(record) && passedByPointer.contains(&record))) &&
        std::ranges::count(scope.operations, kName, &Operation::name) == 0) {
      addArrayConstructor(builder, scope);
    }
  }
}

}  // namespace cxxtract
