#include "mapping/mapping.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/assemble/classes.h"
#include "mapping/assemble/enums.h"
#include "mapping/assemble/family_table.h"
#include "mapping/assemble/globals.h"
#include "mapping/assemble/planned_names.h"
#include "mapping/assemble/usability.h"
#include "mapping/bind/methods.h"
#include "mapping/callbacks/function_addresses.h"
#include "mapping/callbacks/subclasses.h"
#include "mapping/families/conversion_ties.h"
#include "mapping/families/standard/neighbours.h"
#include "mapping/families/standard/standard.h"
#include "mapping/forms/member_names.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/forms/scalar_types.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/data_members.h"
#include "mapping/operations/files.h"
#include "mapping/operations/functions.h"
#include "mapping/operations/operators.h"
#include "mapping/operations/struct_arrays.h"

namespace cxxtract {
namespace {

bool isOffered(const Declaration& declaration) {
  return (declaration.origin == Origin::Own || declaration.isNeighbour) &&
         declaration.access == Access::Public &&
         (declaration.parent == nullptr || isNameableInStubs(*declaration.parent));
}

/// Reports a member of a class that is not bound with its members. Returns whether it is one.
bool reportOrphan(PlanBuilder& builder, const Declaration& member, ReportKind kind) {
  if (member.parent == nullptr || builder.inputs.bindsMembersOf(*member.parent)) return false;
  if (const ImportedClass* imported = builder.inputs.imports.find(*member.parent)) {
    builder.report.entryOf(member, kind).skip = {
        SkipReason::Imported,
        fmt::format("See {}, in the imported binding.", imported->name.qualified())};
    return true;
  }
  builder.report.entryOf(member, kind).skip = builder.inputs.rules.skipOf(member).value_or(
      builder.inputs.rules.skipOf(*member.parent)
          .value_or(Skip{SkipReason::SmartPointer,
                         "Java sees the object that it points at, and needs no pointer."}));
  return true;
}

/// Java lets a class extend Comparable or Iterable only one way, and an imported base has chosen.
void yieldToImportedBases(PlanBuilder& builder, MemberScope& scope) {
  for (const ImportedClass* base : builder.inputs.imports.inheritedBy(*scope.record)) {
    std::erase_if(scope.operations, [&](const OperationPtr& operation) {
      return operation->implements &&
             std::ranges::count(base->extends, operation->implements->name, &JavaType::name) > 0;
    });
  }
}

void collectOperations(PlanBuilder& builder, MemberScopes& scopes) {
  for (const Record& record : builder.inputs.api.records) scopes.of(record);
  for (const Field& field : builder.inputs.api.fields) {
    if (isOffered(field) && !reportOrphan(builder, field, ReportKind::Field)) {
      addField(builder, scopes.of(*field.parent), field);
    }
  }
  for (const Variable& variable : builder.inputs.api.variables) {
    if (isOffered(variable) && !reportOrphan(builder, variable, kindOf(variable))) {
      addVariable(builder, scopes.around(variable), variable);
    }
  }
  for (const Function& function : builder.inputs.api.functions) {
    if (!isOffered(function)) continue;
    if (function.isNeighbour) {
      addNeighbourFunction(builder, scopes, function);
    } else if (function.kind == Function::Kind::Free ||
               !reportOrphan(builder, function, kindOf(function))) {
      addFunction(builder, scopes, function);
    }
  }
  for (const Record& record : builder.inputs.api.records) {
    if (builder.inputs.bindsMembersOf(record)) addAggregateConstructors(builder, scopes.of(record));
  }
  addArrayConstructors(builder, scopes);
  addStandardExtras(builder, scopes);
  addFunctionAddresses(builder, scopes);
  addFileMembers(builder, scopes);
  addObjectMethods(builder, scopes);
  addStandardMembers(builder, scopes);
  for (const Record& record : builder.inputs.api.records)
    yieldToImportedBases(builder, scopes.of(record));
}

/// A type's entry gives the Java type that stands for it.
void reportType(PlanBuilder& builder, const Declaration& declaration, const Type& type,
                ReportKind kind) {
  if (!isOffered(declaration)) return;
  ReportEntry& entry = builder.report.entryOf(declaration, kind);
  const Record* record = type.is(Type::Kind::Record) ? type.record : nullptr;
  entry.isTemplated =
      entry.isTemplated || (record == &declaration && !record->templateName.empty());
  entry.skip = builder.inputs.rules.skipOf(declaration);
  if (entry.skip) return;
  const Type* used = type.is(Type::Kind::Function) ? builder.types.pointerTo(&type) : &type;
  if (record != nullptr || type.is(Type::Kind::Array)) used = builder.types.constReferenceTo(&type);
  const auto crossing = crossingOf(builder, *used,
                                   {.role = TypeUse::Role::Result,
                                    .declaration = &declaration,
                                    .typedefName = declaration.name});
  if (crossing) {
    Reporter::bind(entry, crossing->java.qualified());
  } else {
    entry.skip = {SkipReason::UnsupportedType, fmt::format("{} has no Java form.", type.display)};
  }
}

void addTypes(PlanBuilder& builder, MemberScopes& scopes, ClassAssembler& classes) {
  for (const Leftover& leftover : builder.inputs.api.leftovers) {
    builder.report.entryOf(leftover, leftover.kind).skip = leftover.skip;
  }
  builder.report.foldGuesses(builder.inputs.api);
  for (const Alias& alias : builder.inputs.api.aliases)
    reportType(builder, alias, *alias.type, ReportKind::Typedef);
  for (const Enum& enumeration : builder.inputs.api.enums) {
    reportType(builder, enumeration, *enumeration.type, ReportKind::Enum);
    if (isOffered(enumeration)) {
      const std::optional<Skip> skip = builder.report.entryOf(enumeration, ReportKind::Enum).skip;
      for (const Enumerator& constant : enumeration.enumerators)
        builder.report.entryOf(constant, ReportKind::Enumerator).skip = skip;
    }
    if (!scalarOf(*enumeration.underlying) || builder.inputs.imports.find(enumeration) != nullptr)
      continue;
    const auto add = [&] { addEnum(builder, scopes, enumeration); };
    if (isOffered(enumeration) && !builder.inputs.rules.skipOf(enumeration)) {
      add();
    } else {
      builder.classes.defer(builder.names.of(enumeration), add);
    }
  }
  for (const Record& record : builder.inputs.api.records) {
    reportType(builder, record, *record.type, kindOf(record));
    if (builder.inputs.imports.find(record) != nullptr) continue;
    const auto add = [&] { classes.add(builder, scopes, record); };
    if (builder.inputs.bindsMembersOf(record)) {
      add();
    } else {
      builder.classes.defer(builder.names.of(record), add);
    }
  }
  for (const auto& [package, scope] : scopes.globals()) addGlobals(builder, *scope);
}

/// The class that names the stub library, and the list of classes that Binder.verify links.
void addLibrary(const Inputs& inputs, std::vector<JavaClass>& classes) {
  at::Contents natives;
  for (const JavaClass& type : classes) {
    const bool isNative = hasAnnotation<at::NativeClass>(type.annotations) ||
                          hasAnnotation<at::NativeScope>(type.annotations);
    if (isNative && type.is(JavaClass::Kind::Interface)) natives.classes.push_back(type.name);
  }
  JavaClass contents{.name = {inputs.options.javaPackage, "Contents$"}};
  contents.doc = {.comment = "/// Internal: what Binder.verify links.", .isInternal = true};
  contents.annotations = {natives};
  JavaClass library{.name = inputs.library()};
  library.doc = {.comment = "/// Internal: names the stub library.", .isInternal = true};
  library.annotations = {at::Library{inputs.options.name, contents.name}};
  classes.push_back(std::move(contents));
  classes.push_back(std::move(library));
}

}  // namespace

Plan makePlan(const Api& api, const Facts& facts, const MappingOptions& options) {
  const Inputs inputs(api, options);
  PlanBuilder builder(inputs, facts);
  FamilyTable families(builder);
  ClassAssembler classes(families.conversions);
  MemberScopes scopes(builder);
  collectOperations(builder, scopes);
  for (MemberScope& scope : scopes.all()) {
    groupForms(builder, scope);
    breakConversionTies(builder, families.conversions, scope);
  }
  const EarlierMethods earlierMethods(builder, scopes);
  nameMembers(builder, scopes, earlierMethods);
  for (MemberScope& scope : scopes.all()) bindMembers(builder, scope);
  addSubclasses(builder, scopes);
  families.callbacks.addVariadicCallbacks(builder);
  addTypes(builder, scopes, classes);
  judgeUsability(builder, scopes);

  Plan plan{
      .name = options.name, .javaPackage = options.javaPackage, .classes = builder.classes.take()};
  for (const ImportedBinding& imported : options.imports)
    plan.requiredModules.push_back(imported.module);
  plan.names = listNames(builder.ledger, scopes, earlierMethods, plan.classes);
  addLibrary(inputs, plan.classes);
  plan.stubs = builder.stubs.take();
  plan.report = builder.report.take();
  return plan;
}

}  // namespace cxxtract
