#include "mapping/assemble/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "mapping/assemble/constants.h"
#include "mapping/bind/methods.h"
#include "mapping/bind/result_clashes.h"
#include "mapping/bind/storage.h"
#include "mapping/callbacks/exceptions.h"
#include "mapping/families/smart_pointers.h"
#include "mapping/families/standard/neighbours.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// Whoever rebuilds the stubs with another compiler or other flags finds out at once.
void assertLayout(PlanBuilder& builder, const Record& record) {
  if (!record.isComplete) return;
  const std::string type = builder.types.simpleSpelling(*record.type);
  Piece layout{.kind = Piece::Kind::Declaration,
               .language = builder.inputs.language(),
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
  const std::string name = builder.stubs.offer(std::move(layout));
  if (!builder.stubs.failureOf(name)) builder.stubs.use(name);
}

std::optional<at::Base> baseAnnotation(PlanBuilder& builder, const Record& record,
                                       const Base& base) {
  const JavaClassName& type = builder.names.of(*base.record);
  if (!base.isVirtual) return at::Base{.type = type, .offset = base.offset};
  const std::string upcast = builder.stubs.offer(
      makeStub(fmt::format("{}::as::{}", record.qualifiedName, base.record->name), {"void* self"},
               fmt::format("return cxxtract::out(static_cast<{}>(static_cast<{}>(self)));",
                           builder.types.pointerTo(base.record->type)->spelling,
                           builder.types.pointerTo(record.type)->spelling)));
  if (builder.stubs.failureOf(upcast)) return std::nullopt;
  builder.stubs.use(upcast);
  return at::Base{.type = type, .upcast = upcast};
}

at::NativeClass classAnnotation(PlanBuilder& builder, const Record& record,
                                const std::optional<JavaClassName>& statics) {
  std::vector<at::Base> bases;
  for (const Base& base : Hierarchy::supers(record)) {
    if (auto described = baseAnnotation(builder, record, base))
      bases.push_back(std::move(*described));
  }
  at::NativeClass native = storageOf(builder, record);
  for (const Record* maker : builder.inputs.destroyers.makersOf(record)) {
    native.madeBy.push_back(builder.names.of(*maker));
  }
  native.file = fileNameOf(record.position.file);
  (record.isPolymorphic ? native.typeInfo : native.mangled) = record.typeInfoName;
  native.bases = std::move(bases);
  for (const Record* subclass : builder.inputs.hierarchy.subclasses(record)) {
    if (record.isPolymorphic && builder.inputs.bindsMembersOf(*subclass))
      native.derived.push_back(builder.names.of(*subclass));
  }
  native.sharedBy = sharingCarrierOf(builder, record);
  native.statics = statics;
  return native;
}

bool hasForeignBase(const Record& record) {
  return std::ranges::any_of(Hierarchy::supers(record), [](const Base& base) {
    return base.record->isPolymorphic && base.record->origin != Origin::Own;
  });
}

/// Whether the class has close(); its destructor is reported.
bool bindDestructor(PlanBuilder& builder, const Record& record) {
  const std::optional<std::string> destroy = destroyStubOf(builder, record);
  if (builder.inputs.rules.of(&record).free) return true;
  if (!destroy || record.hasTrivialDestructor) return false;
  const std::optional<Skip> failure = builder.stubs.failureOf(*destroy);
  if (builder.inputs.bindsMembersOf(record)) {
    ReportEntry& entry =
        builder.report.partOf(record, ReportKind::Destructor,
                              fmt::format("{}::~{}()", record.qualifiedName, record.name));
    entry.name = fmt::format("{}::~{}", record.qualifiedName, record.name);
    entry.isTemplated = entry.isTemplated || !record.templateName.empty();
    entry.skip = failure;
    if (!failure) {
      entry.java = {fmt::format("void {}.close()", builder.names.of(record).qualified())};
      entry.via = Via::Stub;
      entry.symbol = *destroy;
    }
  }
  return !failure;
}

}  // namespace

void ClassAssembler::add(PlanBuilder& builder, MemberScopes& scopes, const Record& record) {
  const MemberScope& scope = scopes.of(record);
  JavaClass& type = builder.classes.add(scope.name);
  type.cppName = record.qualifiedName;
  type.doc = docOf(record);
  for (const Base& base : Hierarchy::supers(record))
    type.extends.push_back(builder.javaOf(*base.record));
  const bool isRoot = type.extends.empty();
  if (bindDestructor(builder, record)) {
    type.extends.emplace_back(runtimeClass("CppCloseable"));
  } else if (isRoot) {
    type.extends.emplace_back(runtimeClass("CppObject"));
  }
  std::ranges::move(conversions_->interfacesOf(builder, record), std::back_inserter(type.extends));

  type.fields = constantsOf(builder, scope);
  std::vector<JavaMethod> statics;
  std::vector<JavaMethod> methods;
  for (const Member* member : boundMembers(scope)) {
    (member->group->isStatic() ? statics : methods)
        .push_back(member->method.value_or(JavaMethod{}));
    const std::optional<JavaType>& gained = member->group->operation().implements;
    if (gained && !member->group->twinOf) type.extends.push_back(*gained);
  }
  std::optional<JavaClassName> natives;
  if (!statics.empty()) natives = addStatics(builder, type, scope, statics);
  std::ranges::move(methods, std::back_inserter(type.methods));
  if (!isExceptionClass(builder, record))
    std::ranges::move(standInsFor(scopes, scope), std::back_inserter(type.methods));
  addFutureInterface(scope, type);
  type.annotations = {classAnnotation(builder, record, natives)};
  if (isExceptionClass(builder, record)) {
    makeExceptionClass(builder, scopes, record, type);
    exceptions_.add(builder, type);
  }

  if (builder.inputs.bindsMembersOf(record)) {
    assertLayout(builder, record);
    if (hasForeignBase(record)) foreignDerived_.add(builder, type);
    type.doc.skipped = builder.report.skippedIn(record);
  } else {
    type.doc.notes = {"An opaque handle: Java can pass it on, but not look inside."};
  }
}

}  // namespace cxxtract
