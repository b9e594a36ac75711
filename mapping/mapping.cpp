#include "mapping/mapping.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/assemble/java_types.h"
#include "mapping/bind/methods.h"
#include "mapping/callbacks/callbacks.h"
#include "mapping/families/families.h"
#include "mapping/families/standard/standard.h"
#include "mapping/forms/member_names.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/data_members.h"
#include "mapping/operations/functions.h"
#include "mapping/operations/operators.h"

namespace cxxtract {
namespace {

constexpr int kMetadataFormat = 1;

bool isPublicAndOwn(const Declaration& declaration) {
  return declaration.origin == Origin::Own && declaration.access == Access::Public &&
         (declaration.parent == nullptr || isNameableInStubs(*declaration.parent));
}

/// Reports a member of a class that is not bound with its members. Returns whether it is one.
bool reportOrphan(Context& context, const Declaration& member, const std::string& kind) {
  if (member.parent == nullptr || context.bindsMembersOf(*member.parent)) return false;
  if (const JavaClass* imported = context.imports.find(*member.parent)) {
    context.report.entryOf(member, kind).skip = {
        "imported",
        fmt::format("See {}, in the imported binding.", qualifiedJava(imported->name.code()))};
    return true;
  }
  context.report.entryOf(member, kind).skip = context.rules.skipOf(member).value_or(
      context.rules.skipOf(*member.parent)
          .value_or(Skip{"smart-pointer",
                         "Java sees the object that it points at, and needs no pointer."}));
  return true;
}

/// Java lets a class extend Comparable or Iterable only one way, and an imported base has chosen.
void yieldToImportedBases(Context& context, Scope& scope) {
  for (const JavaClass* base : context.imports.inheritedBy(*scope.record)) {
    std::erase_if(scope.operations, [&](const OperationPtr& operation) {
      return std::ranges::count(base->extends, erased(operation->implements), erased) > 0;
    });
  }
}

void collectOperations(Context& context, Scopes& scopes) {
  for (const Record& record : context.api.records) scopes.of(record);
  for (const Field& field : context.api.fields) {
    if (isPublicAndOwn(field) && !reportOrphan(context, field, "field")) {
      addField(context, scopes.of(*field.parent), field);
    }
  }
  for (const Variable& variable : context.api.variables) {
    if (isPublicAndOwn(variable) && !reportOrphan(context, variable, kindOf(variable))) {
      addVariable(context, scopes.around(variable), variable);
    }
  }
  for (const Function& function : context.api.functions) {
    if (!isPublicAndOwn(function)) continue;
    if (function.kind == Function::Kind::Free ||
        !reportOrphan(context, function, kindOf(function))) {
      addFunction(context, scopes, function);
    }
  }
  for (const Record& record : context.api.records) {
    if (context.bindsMembersOf(record)) addAggregateConstructors(context, scopes.of(record));
  }
  addObjectMethods(context, scopes);
  addStandardMembers(context, scopes);
  for (const Record& record : context.api.records) yieldToImportedBases(context, scopes.of(record));
}

/// A type's entry gives the Java type that stands for it.
void reportType(Context& context, const Declaration& declaration, const Type& type,
                const std::string& kind) {
  if (!isPublicAndOwn(declaration)) return;
  ReportEntry& entry = context.report.entryOf(declaration, kind);
  const Record* record = type.is(Type::Kind::Record) ? type.record : nullptr;
  entry.isTemplated =
      entry.isTemplated || (record == &declaration && !record->templateName.empty());
  entry.skip = context.rules.skipOf(declaration);
  if (entry.skip) return;
  const Type* used = type.is(Type::Kind::Function) ? context.types.pointerTo(&type) : &type;
  if (record != nullptr || type.is(Type::Kind::Array)) used = context.types.constReferenceTo(&type);
  const auto crossing = crossingOf(
      context, *used,
      {.role = Use::Role::Result, .declaration = &declaration, .typedefName = declaration.name});
  if (crossing) {
    Reporter::bind(entry, qualifiedJava(crossing->java));
  } else {
    entry.skip = {"unsupported-type", fmt::format("{} has no Java form.", type.display)};
  }
}

void addTypes(Context& context, Scopes& scopes) {
  for (const Leftover& leftover : context.api.leftovers) {
    context.report.entryOf(leftover, leftover.kind).skip = leftover.skip;
  }
  for (const Alias& alias : context.api.aliases) reportType(context, alias, *alias.type, "typedef");
  for (const Enum& enumeration : context.api.enums) {
    reportType(context, enumeration, *enumeration.type, "enum");
    if (isPublicAndOwn(enumeration)) {
      const std::optional<Skip> skip = context.report.entryOf(enumeration, "enum").skip;
      for (const Enumerator& constant : enumeration.enumerators)
        context.report.entryOf(constant, "enumerator").skip = skip;
    }
    if (!scalarOf(*enumeration.underlying) || context.imports.find(enumeration) != nullptr)
      continue;
    const auto add = [&] { addEnum(context, scopes, enumeration); };
    if (isPublicAndOwn(enumeration) && !context.rules.skipOf(enumeration)) {
      add();
    } else {
      context.classes.defer(context.names.of(enumeration), add);
    }
  }
  for (const Record& record : context.api.records) {
    reportType(context, record, *record.type, kindOf(record));
    if (context.imports.find(record) != nullptr) continue;
    const auto add = [&] { addClass(context, scopes, record); };
    if (context.bindsMembersOf(record)) {
      add();
    } else {
      context.classes.defer(context.names.of(record), add);
    }
  }
  for (const auto& [package, scope] : scopes.globals()) addGlobals(context, *scope);
}

/// The class that names the stub library, and the list of classes that Binder.verify links.
void addLibrary(const MappingOptions& options, std::vector<JavaClass>& classes) {
  std::vector<JavaCode> natives;
  for (const JavaClass& type : classes) {
    if (std::ranges::any_of(type.annotations,
                            [](const JavaCode& code) {
                              return code.starts_with(annotation("NativeClass")) ||
                                     code.starts_with(annotation("NativeScope"));
                            }) &&
        type.keywords.ends_with("interface")) {
      natives.push_back(type.name.code() + ".class");
    }
  }
  JavaClass contents{.name = {options.javaPackage, "Contents$"}};
  contents.doc = {.comment = "/// Internal: what Binder.verify links.", .isInternal = true};
  contents.annotations = {
      annotation("Contents", {natives.empty() ? "{}" : listElement("value", natives)})};
  JavaClass library{.name = {options.javaPackage, std::string(kLibraryClass)}};
  library.doc = {.comment = "/// Internal: names the stub library.", .isInternal = true};
  library.annotations = {annotation(
      "Library",
      {textElement("value", options.name), element("format", std::to_string(kMetadataFormat)),
       textElement("fingerprint", std::string(kFingerprintMark)),
       classElement("contents", contents.name.code())})};
  classes.push_back(std::move(contents));
  classes.push_back(std::move(library));
}

}  // namespace

Plan makePlan(const Api& api, const Facts& facts, const MappingOptions& options) {
  Context context(api, facts, options);
  Scopes scopes(context);
  collectOperations(context, scopes);
  for (Scope& scope : scopes.all()) groupForms(context, scope);
  nameMembers(context, scopes);
  for (Scope& scope : scopes.all()) bindMembers(context, scope);
  addSubclasses(context, scopes);
  addTypes(context, scopes);

  Plan plan{
      .name = options.name, .javaPackage = options.javaPackage, .classes = context.classes.take()};
  for (const ImportedBinding& imported : options.imports)
    plan.requiredModules.push_back(imported.module);
  addLibrary(options, plan.classes);
  plan.stubs = context.pieces.take();
  plan.report = context.report.take();
  return plan;
}

}  // namespace cxxtract
