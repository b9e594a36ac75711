#include "mapping/callbacks/callbacks.h"

#include <fmt/format.h>

#include <algorithm>

#include "contracts/keeping/temporaries.h"
#include "mapping/bind/forwarding.h"
#include "mapping/callbacks/function_wrappers.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

Crossing pointerCrossing(PlanBuilder& builder, const Type& type, const Functional& functional,
                         const PointerClasses::Pointer& pointer, const TypeUse& use) {
  Crossing crossing = addressCrossing(builder, *builder.types.pointerTo(type.inner), use);
  if (type.isReference()) {
    crossing.code = use.is(TypeUse::Role::Parameter) ? '*' + crossing.code : crossing.code;
    crossing.isDirect = crossing.isInMemory = false;
  }
  crossing.sort = Sort::Callback;
  crossing.java = functional.name;
  const CppShape object = CppShape::Base::Object;
  crossing.as = type.isReference() ? object.reference() : object.pointer();
  crossing.carrier = pointer.name;
  crossing.distance = 1;
  if (use.is(TypeUse::Role::Parameter)) crossing.dependencies = pointer.dependencies;
  return crossing;
}

/// The twin of a function that has text of its own takes the lambda that the function takes.
bool hasOtherText(PlanBuilder& builder, const TypeUse& use) {
  const auto isText = [&](const Type& type, TypeUse::Role role) {
    const Type& target = type.target();
    const bool isCallback =
        target.is(Type::Kind::Function) ||
        (target.is(Type::Kind::Record) && target.record->wrappedFunction != nullptr);
    if (isCallback) return false;
    const auto crossing = crossingOf(builder, type,
                                     {.role = role,
                                      .style = use.style,
                                      .declaration = use.declaration,
                                      .function = use.function});
    return crossing && crossing->hasNarrowText;
  };
  return isText(*use.function->result, TypeUse::Role::Result) ||
         std::ranges::any_of(use.function->parameters, [&](const Parameter& parameter) {
           return isText(*parameter.type, TypeUse::Role::Parameter);
         });
}

}  // namespace

std::optional<Crossing> CallbackFamily::operator()(PlanBuilder& builder, const Type& type,
                                                   const TypeUse& use) {
  if (functionals_.isGivenList(type)) {
    return Crossing{.java = runtimeClass("VaList"),
                    .as = CppShape::Base::VaList,
                    .code = "CXXTRACT_VA_LIST(@value)",
                    .isAddress = true,
                    .includes = {"cxxtract/platform/va_list.h"}};
  }
  if (type.is(Type::Kind::Function)) return std::nullopt;
  const Record* wrapper = type.target().is(Type::Kind::Record) ? type.target().record : nullptr;
  const bool isImported = wrapper != nullptr && builder.inputs.imports.find(*wrapper) != nullptr;
  const Type* function = isImported ? nullptr : signatureOf(type);
  // Any other wrapper stays a class, and a lambda is one of the things that convert to it.
  const bool converts = function == nullptr && use.style.isConvenient &&
                        use.is(TypeUse::Role::Parameter) && convertibleClass(type) != nullptr;
  if (converts) function = wrapper->wrappedFunction;
  const Functional* functional =
      function == nullptr ? nullptr : functionals_.find(*function, use.callbackParameterNames);
  if (functional == nullptr) return std::nullopt;

  std::optional<Crossing> crossing;
  if (wrapper == nullptr) {
    crossing = pointer(builder, type, *functional, use);
  } else if (wrapper->hasTrivialDestructor) {
    // Such a wrapper points at its callable, and unlike a temporary a function stays where it is.
    crossing = pointer(builder, *builder.types.referenceTo(function), *functional, use);
    crossing->code = fmt::format("static_cast<{}>({})", wrapper->type->spelling, crossing->code);
    const bool constructs =
        use.function != nullptr && use.function->kind == Function::Kind::Constructor;
    if (isLentForCall(*wrapper, use.declaration, constructs, builder.inputs.holdings).value) {
      crossing->sort = Sort::Value;
    }
  } else {
    crossing = owningWrapperCrossing(builder, type, *functional, use);
  }
  if (!crossing || crossing->java != JavaType(functional->name)) return crossing;
  if (converts) crossing->annotations.emplace_back(at::NonNull{});
  if (functional->bytesUpcall && use.function != nullptr && !hasOtherText(builder, use)) {
    crossing->hasNarrowText = true;
    if (use.style.asBytes) crossing->java = functional->bytesName;
  }
  return crossing;
}

Crossing CallbackFamily::pointer(PlanBuilder& builder, const Type& type,
                                 const Functional& functional, const TypeUse& use) {
  const PointerClasses::Pointer& found = pointers_.find(functional, *type.inner);
  functionals_.notePointerClass(functional, found.name);
  passable_.try_emplace(functional.name, &found);
  return pointerCrossing(builder, type, functional, found, use);
}

void CallbackFamily::addVariadicCallbacks(PlanBuilder& builder) {
  const Inputs& inputs = builder.inputs;
  if (!takesVariableArguments(inputs.api)) return;
  for (const Alias& alias : inputs.api.aliases) {
    const Type& function = alias.type->target();
    if (!function.is(Type::Kind::Function) || alias.origin != Origin::Own ||
        inputs.rules.skipOf(alias)) {
      continue;
    }
    const Functional* functional = functionals_.find(function, alias.callbackParameterNames);
    if (functional == nullptr) continue;
    if (const auto name = functionals_.interfaceOf(alias, *functional)) {
      passable_[*name] = &pointers_.find(*functional, function);
    }
  }
  std::vector<JavaMethod> methods;
  for (const auto& [name, pointer] : passable_) {
    if (builder.stubs.failureOf(pointer->dependencies)) continue;
    const at::As as{.shape = CppShape(CppShape::Base::Object).pointer(), .carrier = pointer->name};
    methods.push_back({.result = Primitive::Void,
                       .name = "pass",
                       .parameters = {{.annotations = {as}, .type = name, .name = "lambda"}}});
  }
  if (methods.empty()) return;
  addInternalClass(builder, {inputs.options.javaPackage, "Callbacks$"},
                   "the lambdas that can be variable arguments")
      .methods = std::move(methods);
}

}  // namespace cxxtract
