#include "mapping/callbacks/functional_interfaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "mapping/bind/methods.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// The same with and without noexcept.
std::string keyOf(const Type& function) {
  std::string key = function.inner->spelling;
  for (const Type* parameter : function.parameters) key += ';' + parameter->spelling;
  return key;
}

}  // namespace

Functionals::Functionals(PlanBuilder& builder) : builder_(&builder) {
  for (const Alias& alias : builder.inputs.api.aliases) {
    const Type* function = signatureOf(*alias.type);
    const bool hasHome = alias.parent == nullptr || builder.inputs.bindsMembersOf(*alias.parent);
    if (function != nullptr && alias.origin == Origin::Own && alias.access == Access::Public &&
        hasHome && !builder.inputs.rules.skipOf(alias)) {
      aliases_[keyOf(*function)].push_back(&alias);
    }
  }
}

const Functional* Functionals::find(const Type& function, const TypeUse& use) {
  const std::string key = keyOf(function);
  std::vector<std::string> names = use.callbackParameterNames;
  if (std::ranges::all_of(names, &std::string::empty)) names = firstNames_[key];
  if (firstNames_[key].empty()) firstNames_[key] = names;
  names.resize(function.parameters.size());

  std::string named = key;
  for (const std::string& name : names) named += ',' + name;
  const auto [entry, isNew] = functionals_.try_emplace(named);
  if (isNew) entry->second = make(function, names);
  return entry->second.get();
}

std::unique_ptr<Functional> Functionals::make(const Type& function,
                                              const std::vector<std::string>& names) {
  auto made = std::make_unique<Functional>();
  made->declaration.name = "invoke";
  made->declaration.qualifiedName = made->declaration.signature = function.display;
  made->call = {.name = "invoke",
                .declaration = &made->declaration,
                .isVariadic = function.isVariadic,
                .result = function.inner};
  for (size_t i = 0; i < names.size(); ++i) {
    made->call.parameters.push_back({.name = names[i], .type = function.parameters[i]});
  }
  std::optional<UpcallForm> upcall = upcallOf(*builder_, made->call);
  if (!upcall) return nullptr;
  made->upcall = std::move(*upcall);

  std::string javaKey = keyOf(function);
  for (const JavaParameter& parameter : made->upcall.method.parameters)
    javaKey += ',' + parameter.type.qualified();
  const auto [entry, isNew] = interfaces_.try_emplace(javaKey);
  if (isNew) entry->second = defineInterface(function, made->upcall.method);
  made->name = entry->second;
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
  return builder_->names.invent({builder_->inputs.options.javaPackage}, words);
}

JavaClassName Functionals::defineInterface(const Type& function, JavaMethod method) {
  const std::vector<const Alias*> aliases = std::exchange(aliases_[keyOf(function)], {});
  std::vector<std::pair<JavaClassName, JavaDoc>> types;
  types.reserve(aliases.size());
  for (const Alias* alias : aliases) types.emplace_back(nameFor(*alias), docOf(*alias));
  if (types.empty()) types.emplace_back(nameFor(function), JavaDoc{.signature = function.display});
  method.name = "invoke";
  method.annotations.clear();
  method.doc = {.notes = {"Calls the function."}, .cppResult = function.inner->display};
  for (JavaParameter& parameter : method.parameters) parameter.annotations.clear();

  builder_->classes.defer(types.front().first, [builder = builder_, types, method] {
    for (const auto& [name, doc] : types) {
      JavaClass& type = builder->classes.add(name);
      type.doc = doc;
      type.doc.notes = {"A Java lambda that C++ can call, or a native function that Java can."};
      type.annotations = {at::FunctionalInterface{}};
      if (&name == &types.front().first) {
        type.methods = {method};
      } else {
        type.extends = {types.front().first};
      }
    }
  });
  return types.front().first;
}

JavaMethod Functional::metadata() const {
  at::Upcall annotation = upcall.annotation;
  annotation.of = name;
  JavaMethod method = upcall.annotatedWith(annotation);
  method.modifiers = {Modifier::Default};
  method.name = "upcall$";
  method.body = refusal("");
  return method;
}

std::optional<Form> matchingForm(PlanBuilder& builder, const Functional& functional,
                                 const Operation& call) {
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
  if (target.is(Type::Kind::Record) && target.record->templateName == "std::function") {
    // A template that is tried with the basic types can name a std::function<int>.
    const Type* signature = target.record->templateArguments.front().type;
    return signature->is(Type::Kind::Function) ? signature : nullptr;
  }
  return target.is(Type::Kind::Function) ? &target : nullptr;
}

}  // namespace cxxtract
