// Function pointers and std::function, as functional interfaces.

#include "mapping/callbacks/callbacks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/bind/forwarding.h"
#include "mapping/bind/methods.h"
#include "mapping/bind/route.h"
#include "mapping/callbacks/functional_interfaces.h"
#include "mapping/families/carriers.h"
#include "mapping/inputs/identifiers.h"

namespace cxxtract {
namespace {

/// For each signature, an internal class whose objects are native functions, at their addresses.
class PointerClasses {
 public:
  struct Pointer {
    JavaClassName name;
    std::vector<std::string> dependencies;
  };

  explicit PointerClasses(PlanBuilder& builder)
      : builder_(&builder), code_(&builder.types.addRecord("char")) {
    code_->isComplete = false;
  }

  const Pointer& find(const Functional& functional, const Type& function) {
    const auto [entry, isNew] =
        pointers_.try_emplace(functional.name.code() + functional.upcall.thunk);
    Pointer& pointer = entry->second;
    if (!isNew) return pointer;
    pointer.name = builder_->names.invent({builder_->options.javaPackage + ".internal$"},
                                          functional.name.simple() + "$Pointer");
    const Form thunk = thunkForm(functional);
    pointer.dependencies = piecesOf(*builder_, thunk);
    std::ranges::copy(functional.upcall.dependencies, std::back_inserter(pointer.dependencies));
    builder_->classes.defer(pointer.name, [this, &pointer, &functional, &function, thunk] {
      addPointerClass(pointer, functional, function, thunk);
    });
    return pointer;
  }

 private:
  Form thunkForm(const Functional& functional) {
    const Operation& call = functional.call;
    const std::vector<std::string> parameters = declaredParameters(*builder_, call);
    const std::string entry = offerDeclaration(
        *builder_, "entry",
        fmt::format("static {} @name({}) {{\n  return {};\n}}",
                    builder_->types.simpleSpelling(*call.result),
                    parameters.empty() ? "void" : fmt::to_string(fmt::join(parameters, ", ")),
                    thunkCall(*builder_, call, functional.upcall, "cxxtract_called_target()")),
        {functional.upcall.thunk});
    Operation address{.name = "thunk$",
                      .label = functional.name.simple() + "::thunk",
                      .ignoresReceiver = true,
                      .result = builder_->types.longType(),
                      .expression = "(long)&" + entry,
                      .needs = {entry},
                      .statesLifetimes = true};
    return std::get<Form>(
        makeForm(*builder_, std::make_shared<const Operation>(std::move(address)), 0));
  }

  void addPointerClass(const Pointer& pointer, const Functional& functional, const Type& function,
                       const Form& thunk) {
    JavaClass& type = addInternalClass(*builder_, pointer.name, "a native function");
    type.annotations = {annotation("NativeClass", {classElement("library", builder_->library()),
                                                   textElement("name", function.display)})};
    type.extends = {javaClass("org.cxxtract.carrier", "FunctionPointer"), functional.name.code()};
    type.methods = {functional.metadata()};
    Operation call = functional.call;
    call.receiver = builder_->types.constReferenceTo(code_->type);
    call.expression =
        fmt::format("(({})&(@self))(@all)", builder_->types.pointerTo(&function)->spelling);
    for (const auto& form : {std::optional(thunk), matchingForm(*builder_, functional, call)}) {
      if (!form) continue;
      if (auto method = bindForms(*builder_, {*form}, form->operation->name, {.name = type.name})) {
        type.methods.push_back(std::move(*method));
      }
    }
    // A native function may hand a lambda its arguments even where Java passes none in.
    if (!builder_->stubs.failureOf(pointer.dependencies)) {
      for (const std::string& piece : pointer.dependencies) builder_->stubs.use(piece);
    }
  }

  PlanBuilder* builder_;
  Record* code_;
  std::map<std::string, Pointer> pointers_;
};

Crossing pointerCrossing(PlanBuilder& builder, const Type& type, const Functional& functional,
                         const TypeUse& use) {
  const auto& pointer = builder.memo<PointerClasses>().find(functional, *type.inner);
  Crossing crossing = addressCrossing(builder, *builder.types.pointerTo(type.inner), use);
  if (type.isReference()) {
    crossing.code = use.is(TypeUse::Role::Parameter) ? '*' + crossing.code : crossing.code;
    crossing.isDirect = crossing.isInMemory = false;
  }
  crossing.sort = Crossing::Sort::Callback;
  crossing.java = functional.name.code();
  crossing.as = type.isReference() ? "T&" : "T*";
  crossing.carrier = pointer.name.code();
  crossing.distance = 1;
  if (use.is(TypeUse::Role::Parameter)) crossing.dependencies = pointer.dependencies;
  return crossing;
}

CarrierDesign functionDesign(PlanBuilder& builder, const Type& type, const Functional& functional) {
  const std::string functor = offerDeclaration(
      builder, "lambda",
      fmt::format("struct @name {{\n  cxxtract::Lambda lambda;\n"
                  "  {} operator()({}) const {{ return {}; }}\n}};",
                  builder.types.simpleSpelling(*functional.call.result),
                  fmt::join(declaredParameters(builder, functional.call), ", "),
                  thunkCall(builder, functional.call, functional.upcall, "lambda.target()")),
      {functional.upcall.thunk});
  const Type* self = builder.types.constReferenceTo(&type);
  const Parameter number{.name = "number", .type = builder.types.longType()};
  CarrierDesign design{
      .java = functional.name.code(),
      .family = fmt::format("{0}<{1}>, {1}", javaClass("org.cxxtract.carrier", "FunctionCarrier"),
                            functional.name.code()),
      .methods = {functional.metadata()}};
  const auto add = [&](Operation operation) -> CarrierCall& {
    operation.statesLifetimes = true;
    return design.calls.emplace_back(CarrierCall{.operation = std::move(operation)});
  };
  add({.kind = Operation::Kind::Construct, .name = "none$", .expression = "nullptr"});
  add({.kind = Operation::Kind::Construct,
       .name = "calling$",
       .parameters = {number},
       .expression = functor + "{cxxtract::Lambda(@0)}",
       .needs = {functor}})
      .isNeededToPassIn = true;
  add({.name = "target$",
       .receiver = self,
       .result = number.type,
       .expression = fmt::format("cxxtract::target_in<{}>(@self)", functor),
       .needs = {functor}})
      .isNeededToGetOut = true;
  add({.name = "isSet$",
       .receiver = self,
       .result = builder.types.boolType(),
       .expression = "static_cast<bool>(@self)"});
  add({.name = "assign$",
       .receiver = builder.types.referenceTo(&type),
       .parameters = {number},
       .result = builder.types.voidType(),
       .expression = fmt::format("@self = cxxtract::ref<const {}>((void*)@0)", type.spelling)});

  Operation call = functional.call;
  call.receiver = self;
  call.expression = "@self(@all)";
  if (const std::optional<Form> form = matchingForm(builder, functional, call)) {
    design.calls.push_back({.operation = call, .isAlternate = form->style.isAlternate});
  }
  return design;
}

/// C++ copies a std::function to keep it, and the last copy tells Java; unless a field points at
/// it.
bool mayBePointedAt(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Record* holder = use.declaration == nullptr ? nullptr : use.declaration->parent;
  return type.is(Type::Kind::Pointer) ||
         (type.isReference() && holder != nullptr && builder.reach.pointsAt(*holder, *type.inner));
}

}  // namespace

std::optional<Crossing> callbackFamily(PlanBuilder& builder, const Type& type, const TypeUse& use) {
  const Type* function = type.is(Type::Kind::Function) ? nullptr : signatureOf(type);
  const Functional* functional =
      function == nullptr ? nullptr : functionalOf(builder, *function, use);
  if (functional == nullptr) return std::nullopt;
  if (function == &type.target()) return pointerCrossing(builder, type, *functional, use);

  std::optional<Crossing> crossing =
      carriedCrossing(builder, type, use, [&](const TypeUse&, const JavaCode&) {
        return functionDesign(builder, *type.target().unqualified, *functional);
      });
  if (!crossing || crossing->sort != Crossing::Sort::Carried) return crossing;
  std::ranges::copy(functional->upcall.dependencies, std::back_inserter(crossing->dependencies));
  if (use.is(TypeUse::Role::Parameter) && !mayBePointedAt(builder, type, use)) {
    crossing->sort = Crossing::Sort::Value;
  }
  return crossing;
}

}  // namespace cxxtract
