#include "mapping/callbacks/functional_interfaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "mapping/bind/methods.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/inputs/wrappers.h"

namespace cxxtract {
namespace {

/// The same with and without noexcept.
std::string keyOf(const Type& function) {
  std::string key = function.inner->spelling;
  for (const Type* parameter : function.parameters) key += ';' + parameter->spelling;
  return function.isVariadic ? key + ";..." : key;
}

std::string javaKeyOf(const Functional& functional) {
  std::string key;
  for (const JavaParameter& parameter : functional.upcall.method.parameters)
    key += ',' + parameter.type.qualified();
  return key;
}

bool areUnnamed(const std::vector<std::string>& names) {
  return std::ranges::all_of(names, &std::string::empty);
}

std::set<std::string> typedefsInUse(const Api& api) {
  std::set<std::string> names;
  for (const Function& function : api.functions) {
    names.insert(function.resultTypedefName);
    for (const Parameter& parameter : function.parameters) names.insert(parameter.typedefName);
  }
  for (const Field& field : api.fields) names.insert(field.typedefName);
  for (const Variable& variable : api.variables) names.insert(variable.typedefName);
  return names;
}

/// As users see it.
JavaMethod methodOf(const UpcallForm& upcall, const std::string& name) {
  JavaMethod method = upcall.method;
  method.name = name;
  method.annotations.clear();
  for (JavaParameter& parameter : method.parameters) parameter.annotations.clear();
  return method;
}

JavaMethod refusing(JavaMethod method, const std::string& why) {
  method.modifiers = {Modifier::Default};
  method.body = refusal(why);
  return method;
}

JavaMethod factoryOf(const JavaClassName& hook, const JavaClassName& pointer) {
  return {.doc = {.notes = {"Gives the native function at an address, or null for null."}},
          .modifiers = {Modifier::Static},
          .result = hook,
          .name = "at",
          .parameters = {{.type = memorySegment(), .name = "address"}},
          .body = JavaCode{"return ", runtimeClass("Cpp"), ".cast(address, ", pointer, ".class);"}};
}

JavaMethod metadataOf(const UpcallForm& upcall, const JavaClassName& of, const std::string& name) {
  at::Upcall annotation = upcall.annotation;
  annotation.of = of;
  JavaMethod method = refusing(upcall.annotatedWith(annotation), "");
  method.name = name;
  return method;
}

}  // namespace

Functionals::Functionals(PlanBuilder& builder)
    : builder_(&builder),
      list_{.kind = Type::Kind::VaList,
            .unqualified = &list_,
            .spelling = "__builtin_va_list",
            .display = "va_list"} {
  const Api& api = builder.inputs.api;
  const bool isVariadic = takesVariableArguments(api);
  const std::set<std::string> inUse = isVariadic ? typedefsInUse(api) : std::set<std::string>();
  for (const Alias& alias : api.aliases) {
    const Type* function = signatureOf(*alias.type);
    const bool hasHome = alias.parent == nullptr || builder.inputs.bindsMembersOf(*alias.parent);
    if (function != nullptr && alias.origin == Origin::Own && alias.access == Access::Public &&
        hasHome && !builder.inputs.rules.skipOf(alias)) {
      aliases_[keyOf(*function)].push_back(&alias);
      if (isVariadic && function == &alias.type->target() && !inUse.contains(alias.name)) {
        onlyVariadic_.insert(&alias);
      }
    }
  }
}

const Functional* Functionals::find(const Type& function, std::vector<std::string> parameterNames) {
  const std::string key = keyOf(function);
  if (areUnnamed(parameterNames)) parameterNames = firstNames_[key];
  if (firstNames_[key].empty()) firstNames_[key] = parameterNames;
  parameterNames.resize(function.parameters.size());

  std::string named = key;
  for (const std::string& name : parameterNames) named += ',' + name;
  const auto [entry, isNew] = functionals_.try_emplace(named);
  if (isNew) entry->second = make(function, parameterNames);
  return entry->second.get();
}

std::optional<JavaClassName> Functionals::interfaceOf(const Alias& alias,
                                                      const Functional& functional) const {
  const auto& aliases =
      interfaces_.at(keyOf(*signatureOf(*alias.type)) + javaKeyOf(functional)).aliases;
  const auto found = aliases.find(&alias);
  return found == aliases.end() ? std::nullopt : std::optional(found->second);
}

void Functionals::notePointerClass(const Functional& functional, const JavaClassName& pointer) {
  if (std::ranges::count(functional.call.parameters, &list_, &Parameter::type) > 0) {
    hookPointers_.try_emplace(functional.name, pointer);
  }
}

std::unique_ptr<Functional> Functionals::describe(const Type& function,
                                                  std::vector<std::string> names) {
  // va_start needs a parameter to start from.
  if (function.isVariadic && function.parameters.empty()) return nullptr;
  auto made = std::make_unique<Functional>();
  made->declaration.name = "invoke";
  made->declaration.qualifiedName = made->declaration.signature = function.display;
  made->isVariadic = function.isVariadic;
  made->call = {.name = "invoke", .declaration = &made->declaration, .result = function.inner};
  names.resize(function.parameters.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const Type* type = function.parameters[i];
    made->call.parameters.push_back(
        {.name = names[i], .type = type->is(Type::Kind::VaList) ? &list_ : type});
  }
  if (function.isVariadic) made->call.parameters.push_back({.name = "arguments", .type = &list_});
  std::optional<UpcallForm> upcall = upcallOf(*builder_, made->call);
  if (!upcall) return nullptr;
  made->upcall = std::move(*upcall);
  return made;
}

std::unique_ptr<Functional> Functionals::make(const Type& function,
                                              const std::vector<std::string>& names) {
  std::unique_ptr<Functional> made = describe(function, names);
  if (!made) return nullptr;
  made->bytesUpcall = bytesTwinOf(*builder_, made->call, made->upcall);
  const auto [entry, isNew] = interfaces_.try_emplace(keyOf(function) + javaKeyOf(*made));
  if (isNew) entry->second = defineInterface(function, *made);
  made->name = entry->second.name;
  made->bytesName = entry->second.bytesName;
  if (made->bytesName.path.empty()) made->bytesUpcall.reset();
  return made;
}

JavaClassName Functionals::nameFor(const Alias& alias) {
  const JavaClassName outer = alias.parent != nullptr
                                  ? builder_->names.of(*alias.parent)
                                  : JavaClassName{builder_->names.packageOf(alias.namespaces)};
  return builder_->names.invent(outer, builder_->inputs.rules.nameOf(alias));
}

JavaClassName Functionals::nameFor(const Type& function) {
  std::string words = "Function_" + typeWords(*function.inner);
  for (const Type* parameter : function.parameters) words += '_' + typeWords(*parameter);
  if (function.isVariadic) words += "_variadic";
  return builder_->names.invent({builder_->inputs.options.javaPackage}, words);
}

/// Through `...` the interface alone says how a lambda is called, so there it must be the right
/// one.
std::vector<const Alias*> Functionals::takeAliases(const Type& function,
                                                   const Functional& functional) {
  std::vector<const Alias*> taken;
  for (const Alias* alias : std::exchange(aliases_[keyOf(function)], {})) {
    const std::vector<std::string>& names = alias->callbackParameterNames;
    const std::unique_ptr<Functional> own =
        onlyVariadic_.contains(alias) && !areUnnamed(names) ? describe(function, names) : nullptr;
    const bool fits = !own || javaKeyOf(*own) == javaKeyOf(functional);
    (fits ? taken : aliases_[keyOf(function)]).push_back(alias);
  }
  return taken;
}

Functionals::Interface Functionals::defineInterface(const Type& function,
                                                    const Functional& functional) {
  Interface made;
  std::vector<std::pair<JavaClassName, JavaDoc>> types;
  for (const Alias* alias : takeAliases(function, functional)) {
    made.aliases[alias] = types.emplace_back(nameFor(*alias), docOf(*alias)).first;
  }
  if (types.empty()) types.emplace_back(nameFor(function), JavaDoc{.signature = function.display});
  made.name = types.front().first;
  if (functional.bytesUpcall) made.bytesName = defineBytesInterface(made.name, functional);
  JavaMethod method = methodOf(functional.upcall, "invoke");
  method.doc = {.notes = {"Calls the function."}, .cppResult = function.inner->display};

  builder_->classes.defer(made.name, [this, types, method] {
    for (const auto& [name, doc] : types) {
      JavaClass& type = builder_->classes.add(name);
      type.doc = doc;
      type.doc.notes = {"A Java lambda that C++ can call, or a native function that Java can."};
      type.annotations = {at::FunctionalInterface{}};
      if (&name == &types.front().first) {
        type.methods = {method};
        if (hookPointers_.contains(name))
          type.methods.push_back(factoryOf(name, hookPointers_.at(name)));
      } else {
        type.extends = {types.front().first};
      }
    }
  });
  return made;
}

JavaClassName Functionals::defineBytesInterface(const JavaClassName& base,
                                                const Functional& functional) {
  JavaClassName name = builder_->names.invent(base.outer().value_or(JavaClassName{base.package}),
                                              base.simple() + "Bytes");
  JavaMethod bytes = methodOf(*functional.bytesUpcall, "invokeBytes");
  bytes.doc = {.notes = {"Calls the function."}, .cppResult = functional.call.result->display};
  JavaMethod text = refusing(methodOf(functional.upcall, "invoke"), "call invokeBytes");
  text.doc.isInternal = true;
  builder_->classes.defer(name, [builder = builder_, name, base, bytes, text] {
    JavaClass& type = builder->classes.add(name);
    type.doc.notes = {fmt::format("A {} whose text is bytes, in any encoding.", base.simple())};
    type.annotations = {at::FunctionalInterface{}};
    type.extends = {base};
    type.methods = {bytes, text};
  });
  return name;
}

std::vector<JavaMethod> Functional::metadata() const {
  std::vector<JavaMethod> methods{metadataOf(upcall, name, "upcall$")};
  if (bytesUpcall) {
    methods.emplace_back(metadataOf(*bytesUpcall, bytesName, "upcallBytes$"))
        .annotations.emplace_back(at::Special{at::Special::Kind::Bytes});
  }
  return methods;
}

JavaMethod Functional::refusedCall() const {
  return refusing(methodOf(upcall, "invoke"),
                  "Java can pass a native " + declaration.signature + " on, but not call it");
}

std::optional<Form> matchingForm(PlanBuilder& builder, const Functional& functional,
                                 const Operation& call) {
  if (functional.isVariadic) return std::nullopt;
  const JavaMethod& wanted = functional.upcall.method;
  for (const bool isAlternate : {false, true}) {
    auto made = makeForm(builder, std::make_shared<const Operation>(call), call.parameters.size(),
                         {.isAlternate = isAlternate});
    const Form* form = std::get_if<Form>(&made);
    if (form != nullptr && form->result.java == wanted.result &&
        form->javaParameters() == wanted.parameterTypes()) {
      return *form;
    }
  }
  return std::nullopt;
}

const Type* signatureOf(const Type& type) {
  const Type& target = type.target();
  if (!target.is(Type::Kind::Record)) return target.is(Type::Kind::Function) ? &target : nullptr;
  return isMereFunction(*target.record) ? target.record->wrappedFunction : nullptr;
}

bool takesVariableArguments(const Api& api) {
  const auto isList = [](const Parameter& parameter) {
    return parameter.type->is(Type::Kind::VaList);
  };
  return std::ranges::any_of(api.functions, [&](const Function& function) {
    return function.origin == Origin::Own && !function.skip &&
           (function.isVariadic || std::ranges::any_of(function.parameters, isList));
  });
}

}  // namespace cxxtract
