#include "mapping/callbacks/function_pointers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include "mapping/bind/forwarding.h"
#include "mapping/bind/methods.h"
#include "mapping/bind/route.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {

PointerClasses::PointerClasses(PlanBuilder& builder)
    : builder_(&builder), code_(&builder.types.addRecord("char")) {
  code_->isComplete = false;
}

const PointerClasses::Pointer& PointerClasses::find(const Functional& functional,
                                                    const Type& function) {
  const auto [entry, isNew] =
      pointers_.try_emplace(functional.name.qualified() + ' ' + functional.upcall.thunk);
  Pointer& pointer = entry->second;
  if (!isNew) return pointer;
  pointer.name = builder_->names.invent(builder_->inputs.options.carriers(),
                                        functional.name.simple() + "$Pointer");
  const Form thunk = thunkForm(functional);
  pointer.dependencies = piecesOf(*builder_, thunk);
  std::ranges::copy(functional.upcall.dependencies, std::back_inserter(pointer.dependencies));
  builder_->classes.defer(pointer.name, [this, &pointer, &functional, &function, thunk] {
    addPointerClass(pointer, functional, function, thunk);
  });
  return pointer;
}

Form PointerClasses::thunkForm(const Functional& functional) {
  const Operation& call = functional.call;
  std::vector<std::string> parameters = declaredParameters(*builder_, call);
  std::string start;
  if (functional.isVariadic) {
    const size_t last = parameters.size() - 1;
    start = fmt::format("  {};\n  __builtin_va_start(a{}, a{});\n",
                        std::exchange(parameters.back(), "..."), last, last - 1);
  }
  const std::string entry = offerDeclaration(
      *builder_, "entry",
      fmt::format("static {} @name({}) {{\n{}  return {};\n}}",
                  builder_->types.simpleSpelling(*call.result),
                  parameters.empty() ? "void" : fmt::to_string(fmt::join(parameters, ", ")), start,
                  thunkCall(*builder_, call, functional.upcall, "cxxtract_called_target()")),
      {functional.upcall.thunk});
  Operation address{
      .name = "thunk$",
      .label = functional.name.simple() + "::thunk",
      .ignoresReceiver = true,
      .result = builder_->types.longType(),
      .expression = fmt::format("({})&{}", builder_->types.longType()->spelling, entry),
      .needs = {entry},
      .statesLifetimes = true};
  return std::get<Form>(
      makeForm(*builder_, std::make_shared<const Operation>(std::move(address)), 0));
}

void PointerClasses::addPointerClass(const Pointer& pointer, const Functional& functional,
                                     const Type& function, const Form& thunk) {
  JavaClass& type = addInternalClass(*builder_, pointer.name, "a native function");
  type.annotations = {
      at::NativeClass{.library = builder_->inputs.library(), .name = function.display}};
  type.extends = {carrierClass("FunctionPointer"), functional.name};
  type.methods = functional.metadata();
  Operation call = functional.call;
  call.receiver = builder_->types.constReferenceTo(code_->type);
  call.expression =
      fmt::format("(({})&(@self))(@all)", builder_->types.pointerTo(&function)->spelling);
  const auto bind = [&](const std::optional<Form>& form) -> std::optional<JavaMethod> {
    if (!form) return std::nullopt;
    return bindForms(*builder_, {*form}, form->operation->name, {.name = type.name});
  };
  if (auto method = bind(thunk)) type.methods.push_back(std::move(*method));
  type.methods.push_back(
      bind(matchingForm(*builder_, functional, call)).value_or(functional.refusedCall()));
  // A native function may hand a lambda its arguments even where Java passes none in.
  if (!builder_->stubs.failureOf(pointer.dependencies)) {
    for (const std::string& piece : pointer.dependencies) builder_->stubs.use(piece);
  }
}

}  // namespace cxxtract
