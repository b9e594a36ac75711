// Classes, structs and unions as interfaces.

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "mapping/assemble/java_types.h"
#include "mapping/bind/class_list.h"
#include "mapping/bind/methods.h"
#include "mapping/bind/result_clashes.h"
#include "mapping/callbacks/exceptions.h"
#include "mapping/families/families.h"
#include "mapping/families/smart_pointers.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/lifetimes.h"
#include "mapping/operations/data_members.h"

namespace cxxtract {
namespace {

/// Whoever rebuilds the stubs with another compiler or other flags finds out at once.
void assertLayout(Context& context, const Record& record) {
  if (!record.isComplete) return;
  const std::string type = context.types.simpleSpelling(*record.type);
  Piece layout{.kind = Piece::Kind::Declaration,
               .language = context.language(),
               .comment = record.qualifiedName};
  layout.includes = {"cxxtract/call.h"};
  layout.asserts = {fmt::format("sizeof({}) == {}", type, record.size),
                    fmt::format("__alignof__({}) == {}", type, record.alignment)};
  for (const Field* field : record.fields) {
    if (field->access == Access::Public && !field->bitWidth && !field->type->isReference()) {
      layout.asserts.push_back(fmt::format("__builtin_offsetof({}, {}) == {}", type, field->name,
                                           field->bitOffset / CHAR_BIT));
    }
  }
  layout.name = "layout_" + shortHash(type) + shortHash(record.qualifiedName);
  const std::string name = context.pieces.offer(std::move(layout));
  if (!context.pieces.failureOf(name)) context.pieces.use(name);
}

std::optional<JavaCode> baseAnnotation(Context& context, const Record& record, const Base& base) {
  JavaCode location = element("offset", std::to_string(base.offset));
  if (base.isVirtual) {
    const std::string upcast = context.pieces.offer(
        makeStub(fmt::format("{}::as::{}", record.qualifiedName, base.record->name), {"void* self"},
                 fmt::format("return cxxtract::out(static_cast<{}>(static_cast<{}>(self)));",
                             context.types.pointerTo(base.record->type)->spelling,
                             context.types.pointerTo(record.type)->spelling)));
    if (context.pieces.failureOf(upcast)) return std::nullopt;
    context.pieces.use(upcast);
    location = textElement("upcast", upcast);
  }
  return annotation("Base", {classElement("type", context.javaOf(*base.record)), location});
}

JavaCode classAnnotation(Context& context, const Record& record, const JavaCode& statics) {
  std::vector<JavaCode> bases;
  for (const Base& base : Hierarchy::supers(record)) {
    if (auto described = baseAnnotation(context, record, base))
      bases.push_back(std::move(*described));
  }
  std::vector<JavaCode> derived;
  for (const Record* subclass : context.hierarchy.subclasses(record)) {
    if (record.isPolymorphic && context.bindsMembersOf(*subclass))
      derived.push_back(context.javaOf(*subclass) + ".class");
  }
  std::vector<JavaCode> elements = storageElements(context, record);
  elements.insert(elements.end(),
                  {textElement("file", fileNameOf(record.position.file)),
                   textElement(record.isPolymorphic ? "typeInfo" : "mangled", record.typeInfoName),
                   listElement("bases", bases), listElement("derived", derived),
                   classElement("sharedBy", sharingCarrierOf(context, record)),
                   classElement("statics", statics)});
  return annotation("NativeClass", elements);
}

/// An imported class cannot list what this binding derives from it, so the binder finds those here.
struct ForeignDerived : ClassList {
  explicit ForeignDerived(Context& context)
      : ClassList(context, "Derived$", "Contents",
                  "the classes whose bases are another library's") {}
};

bool hasForeignBase(const Record& record) {
  return std::ranges::any_of(Hierarchy::supers(record), [](const Base& base) {
    return base.record->isPolymorphic && base.record->origin != Origin::Own;
  });
}

/// Whether the class has close(); its destructor is reported.
bool bindDestructor(Context& context, const Record& record) {
  const std::optional<std::string> destroy = destroyStubOf(context, record);
  if (context.rules.of(&record).free) return true;
  if (!destroy || record.hasTrivialDestructor) return false;
  const std::optional<Skip> failure = context.pieces.failureOf(*destroy);
  if (context.bindsMembersOf(record)) {
    ReportEntry& entry = context.report.partOf(
        record, "destructor", fmt::format("{}::~{}()", record.qualifiedName, record.name));
    entry.name = fmt::format("{}::~{}", record.qualifiedName, record.name);
    entry.isTemplated = entry.isTemplated || !record.templateName.empty();
    entry.skip = failure;
    if (!failure) {
      const JavaClassName& name = context.names.of(record);
      entry.java = {fmt::format("void {}.{}.close()", name.package, name.path)};
      entry.via = "stub";
      entry.symbol = *destroy;
    }
  }
  return !failure;
}

}  // namespace

std::vector<JavaCode> storageElements(Context& context, const Record& record) {
  std::string destroy = destroyStubOf(context, record).value_or("");
  if (context.pieces.failureOf(destroy)) destroy.clear();
  if (!destroy.empty()) context.pieces.use(destroy);
  return {
      classElement("library", context.library()),
      textElement("name", record.qualifiedName),
      element("size", record.size == 0 ? ""
                                       : integerLiteral(static_cast<std::int64_t>(record.size),
                                                        record.size > INT_MAX ? "long" : "int")),
      element("align", record.alignment == 0 ? "" : std::to_string(record.alignment)),
      flagElement("plain", isPlain(record)),
      textElement("destroy", destroy),
      textElement("free", freeSymbol(context, context.rules.of(&record)))};
}

void addClass(Context& context, Scopes& scopes, const Record& record) {
  const Scope& scope = scopes.of(record);
  JavaClass& type = context.classes.add(scope.name);
  type.cppName = record.qualifiedName;
  type.doc = docOf(record);
  for (const Base& base : Hierarchy::supers(record))
    type.extends.push_back(context.javaOf(*base.record));
  const bool isRoot = type.extends.empty();
  if (bindDestructor(context, record)) {
    type.extends.push_back(runtimeClass("CppCloseable"));
  } else if (isRoot) {
    type.extends.push_back(runtimeClass("CppObject"));
  }
  std::ranges::move(conversionInterfacesOf(context, record), std::back_inserter(type.extends));

  type.fields = constantsOf(context, scope);
  std::vector<JavaMethod> statics;
  std::vector<JavaMethod> methods;
  for (const Member* member : boundMembers(scope)) {
    (member->group->isStatic() ? statics : methods)
        .push_back(member->method.value_or(JavaMethod{}));
    const JavaCode& gained = member->group->operation().implements;
    if (!gained.empty() && !member->group->twinOf) type.extends.push_back(gained);
  }
  const JavaCode natives = statics.empty() ? "" : addStatics(context, type, scope, statics);
  std::ranges::move(methods, std::back_inserter(type.methods));
  if (!isExceptionClass(context, record))
    std::ranges::move(standInsFor(scopes, scope), std::back_inserter(type.methods));
  type.annotations = {classAnnotation(context, record, natives)};
  if (isExceptionClass(context, record)) makeExceptionClass(context, scopes, record, type);

  if (context.bindsMembersOf(record)) {
    assertLayout(context, record);
    if (hasForeignBase(record)) context.memo<ForeignDerived>().add(type);
    type.doc.skipped = context.report.skippedIn(record);
  } else {
    type.doc.notes = {"An opaque handle: Java can pass it on, but not look inside."};
  }
}

}  // namespace cxxtract
