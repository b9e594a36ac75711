#include "mapping/callbacks/exceptions.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/bind/forwarding.h"
#include "mapping/bind/methods.h"
#include "mapping/forms/member_names.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

bool derivesFromStandardException(const Record& record) {
  return record.qualifiedName == "std::exception" ||
         std::ranges::any_of(record.bases, [](const Base& base) {
           return base.access == Access::Public && derivesFromStandardException(*base.record);
         });
}

bool isThrowableMethod(const std::string& name) {
  static const std::set<std::string> names{
      "addSuppressed", "cppType",         "fillInStackTrace", "getCause",
      "getMessage",    "getStackTrace",   "getSuppressed",    "getLocalizedMessage",
      "initCause",     "printStackTrace", "setStackTrace",    "thrown"};
  return names.contains(name);
}

JavaMethod binderConstructor(const JavaClass& type) {
  return {.doc = {.comment = "/// Internal: the binder calls it.", .isInternal = true},
          .modifiers = {Modifier::Public},
          .name = type.name.simple(),
          .parameters = {{.type = javaLang("String"), .name = "message"},
                         {.type = javaLang("String"), .name = "cppType"},
                         {.type = carrierClass("Thrown"), .name = "thrown"}},
          .body = "super(message, cppType, thrown);"};
}

std::string erasedSignature(const JavaMethod& method) {
  return method.name + erasureOf(method.parameterTypes());
}

/// Unlike an interface, a class inherits static methods, and those of Throwable.
void avoidInheritedNames(MemberScopes& scopes, const Record* superclass, JavaClass& type) {
  std::multimap<std::string, JavaType> statics;
  for (const Record* ancestor :
       superclass == nullptr ? std::vector<const Record*>{} : Hierarchy::ancestors(*superclass)) {
    for (const Member* member : boundMembers(scopes.of(*ancestor))) {
      if (!member->method || !member->group->isStatic()) continue;
      const bool isConstructor = member->group->operation().kind == Operation::Kind::Construct;
      statics.emplace(erasedSignature(*member->method),
                      isConstructor ? type.name : *member->method->result);
    }
  }
  for (JavaMethod& method : type.methods) {
    const auto [first, last] = statics.equal_range(erasedSignature(method));
    const bool clashes = std::any_of(first, last, [&](const auto& hidden) {
      return !method.isStatic() || method.result != hidden.second;
    });
    if (clashes) method.name += '_' + type.name.simple();
    if (isThrowableMethod(method.name)) method.name += '_';
  }
}

/// Java's class extends the first exception base. The nested interface extends them all.
const Record* splitBases(PlanBuilder& builder, MemberScopes& scopes, const Record& record,
                         JavaClass& type, JavaClass& natives) {
  const Record* superclass = nullptr;
  natives.extends = type.implements = type.extends;
  for (const Base& base : Hierarchy::supers(record)) {
    const JavaClassName& name = builder.names.of(*base.record);
    if (!isExceptionClass(builder, *base.record)) {
      if (std::ranges::any_of(instanceMembers(scopes, *base.record), isThrowableMethod,
                              &Member::name)) {
        std::erase(type.implements, name);
      }
      continue;
    }
    std::ranges::replace(natives.extends, name, name.nested("Native$"));
    std::erase(type.implements, name);
    if (superclass == nullptr) superclass = base.record;
  }
  std::erase(type.implements, runtimeClass("CppCloseable"));
  std::erase(type.implements, runtimeClass("CppObject"));
  type.extends = {superclass != nullptr ? builder.javaOf(*superclass)
                                        : carrierClass("BoundException")};
  return superclass;
}

}  // namespace

bool isExceptionClass(const PlanBuilder& builder, const Record& record) {
  return record.origin != Origin::Standard && builder.inputs.bindsMembersOf(record) &&
         derivesFromStandardException(record);
}

void makeExceptionClass(PlanBuilder& builder, MemberScopes& scopes, const Record& record,
                        JavaClass& type) {
  JavaClass& natives = addInternalClass(builder, type.name.nested("Native$"), "the C++ object");
  natives.annotations = std::exchange(type.annotations, {});
  const Record* superclass = splitBases(builder, scopes, record, type, natives);
  for (JavaField& field : type.fields)
    field.modifiers = {Modifier::Public, Modifier::Static, Modifier::Final};
  type.fields.push_back({.modifiers = {Modifier::Private, Modifier::Static, Modifier::Final},
                         .type = Primitive::Long,
                         .name = "serialVersionUID",
                         .value = "1"});

  std::vector<JavaMethod> methods{binderConstructor(type)};
  for (JavaMethod& method : type.methods) {
    if (method.isStatic()) {
      method.modifiers = {Modifier::Public, Modifier::Static};
      methods.push_back(std::move(method));
    } else {
      natives.methods.emplace_back(std::move(method)).doc = {};
    }
  }
  for (const Member* member : instanceMembers(scopes, record)) {
    const bool isInherited =
        superclass != nullptr && Hierarchy::isBaseOf(*member->scope->record, *superclass);
    if (isInherited || isObjectMethod(member->signature())) continue;
    methods.push_back(forwarder(member->method.value_or(JavaMethod{}),
                                fmt::format("((Native$) peer$()).{}", member->name)));
  }
  type.methods = std::move(methods);
  avoidInheritedNames(scopes, superclass, type);
  type.kind = JavaClass::Kind::Class;
  if (type.name.outer()) type.modifiers.insert(Modifier::Static);
}

}  // namespace cxxtract
