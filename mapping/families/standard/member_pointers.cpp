#include "mapping/families/standard/member_pointers.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "mapping/bind/methods.h"
#include "mapping/bind/storage.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool fits(const Function& method, const Type& function) {
  return method.kind == Function::Kind::Method && method.result == function.inner &&
         std::ranges::equal(method.parameters, function.parameters, {}, &Parameter::type);
}

/// By Java name, the C++ expressions of the pointers that Java can get.
std::map<std::string, std::string> candidatesFor(PlanBuilder& builder, const Type& pointer) {
  std::map<std::string, std::string> candidates;
  const auto add = [&](const Declaration& member) {
    std::string name = builder.inputs.rules.nameOf(member);
    if (member.access != Access::Public || builder.inputs.rules.skipOf(member)) return;
    if (!isJavaIdentifier(name + '_')) return;
    static const std::set<std::string_view> objectMethods{
        "clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"};
    if (isJavaKeyword(name) || objectMethods.contains(name)) name += '_';
    candidates.emplace(
        name,
        fmt::format("&{}::{}", builder.types.simpleSpelling(*member.parent->type), member.name));
  };
  for (const Record* owner : Hierarchy::ancestors(*pointer.record)) {
    for (const Field* field : owner->fields) {
      if (field->type->unqualified == pointer.inner->unqualified && !field->bitWidth) add(*field);
    }
    for (const Function* method : owner->functions) {
      if (pointer.inner->is(Type::Kind::Function) && fits(*method, *pointer.inner)) add(*method);
    }
  }
  candidates.emplace("nullptr", "nullptr");
  return candidates;
}

void addMemberPointerClass(PlanBuilder& builder, const MemberPointerClass& made) {
  const Type* self = made.record->type;
  JavaClass& type = builder.classes.add(made.name);
  type.doc.notes = {fmt::format("A {}. Each static method gives the pointer to one member.",
                                made.pointer->display)};
  type.extends = {runtimeClass("CppObject")};
  const MemberScope scope{.name = made.name};
  const auto bind = [&](Operation operation, std::vector<JavaMethod>& methods) {
    operation.label = fmt::format("{}::{}", made.pointer->display, operation.name);
    operation.statesLifetimes = true;
    const auto shared = std::make_shared<const Operation>(std::move(operation));
    const auto form = makeForm(builder, shared, shared->parameters.size());
    auto method = bindForms(builder, {std::get<Form>(form)}, shared->name, scope);
    if (method) methods.push_back(std::move(*method));
  };
  std::vector<JavaMethod> factories;
  for (const auto& [name, expression] : candidatesFor(builder, *made.pointer)) {
    bind({.name = name,
          .result = made.pointer,
          .expression = fmt::format("static_cast<{}>({})", self->spelling, expression)},
         factories);
  }
  const Type* receiver = builder.types.constReferenceTo(self);
  bind({.name = "equals",
        .receiver = receiver,
        .parameters = {{.name = "other", .type = made.pointer}},
        .result = builder.types.boolType(),
        .expression = "@self == @0",
        .takesObject = true},
       type.methods);
  bind({.name = "hashCode",
        .receiver = receiver,
        .result = builder.types.intType(),
        .expression = "@self != nullptr"},
       type.methods);
  at::NativeClass native = storageOf(builder, *made.record);
  native.statics = addStatics(builder, type, scope, factories);
  type.annotations = {native};
}

}  // namespace

const MemberPointerClass& MemberPointerFamily::classOf(PlanBuilder& builder, const Type& pointer) {
  MemberPointerClass& made = classes_[&pointer];
  if (made.record != nullptr) return made;
  Record& record = builder.types.addRecord(fmt::format("cxxtract::type<{}>", pointer.spelling));
  record.qualifiedName = pointer.display;
  record.size = pointer.size;
  record.alignment = alignof(void*);
  record.isTriviallyCopyable = record.hasTrivialDestructor = record.claimsCopyable = true;

  const auto& aliases = builder.inputs.api.aliases;
  const auto alias = std::ranges::find(aliases, &pointer, &Alias::type);
  const std::string wish = alias != aliases.end() && !isReservedForClasses(alias->name)
                               ? alias->name
                               : identifierFrom(typeWords(pointer));
  made = {&pointer, &record,
          builder.names.invent({builder.names.packageOf(pointer.record->namespaces)}, wish)};
  builder.classes.defer(made.name, [&builder, &made] { addMemberPointerClass(builder, made); });
  return made;
}

std::optional<Crossing> MemberPointerFamily::operator()(PlanBuilder& builder, const Type& type,
                                                        const TypeUse& use) {
  if (!type.is(Type::Kind::MemberPointer)) return std::nullopt;
  const MemberPointerClass& made = classOf(builder, *type.unqualified);
  const Type* value = made.record->type;
  std::optional<Crossing> crossing =
      objectCrossing(builder, type.isConst ? *builder.types.constOf(value) : *value, use);
  if (!crossing) return std::nullopt;
  crossing->sort = Sort::Value;
  crossing->java = made.name;
  return crossing;
}

}  // namespace cxxtract
