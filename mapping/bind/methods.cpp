#include "mapping/bind/methods.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "mapping/bind/contract_printer.h"
#include "mapping/bind/method_docs.h"
#include "mapping/bind/places.h"
#include "mapping/bind/route.h"
#include "mapping/bind/route_contract.h"
#include "mapping/bind/special_members.h"
#include "mapping/forms/operation_report.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "model/run/focus.h"

namespace cxxtract {
namespace {

/// Whether the call has Java arrays, and no pointer into one outlasts it, so that they need no
/// copy.
bool pinsArrays(const Route& route) {
  if (route.facts == nullptr || !route.facts->canUseJavaHeap || route.code == nullptr) return false;
  const Form& form = route.form;
  // Each argument of such a call takes three of a method handle's 255 slots.
  constexpr size_t kMostPinned = 28;
  if (form.arguments.size() > kMostPinned) return false;
  const bool returnsNoPointer = form.result.sort == Sort::Value;
  size_t slot = form.operation->receiver == nullptr ? 0 : 1;
  bool hasArray = false;
  for (const Argument& argument : form.arguments) {
    if (argument.crossing.sort == Sort::Buffer && argument.crossing.java.isArray()) {
      const Escape& escape = route.code->operands.at(slot).pointer;
      if (!escape.isOnlyRead() || (escape.isReturned && !returnsNoPointer)) return false;
      // Bytes with no length may be read as text, and only a copy has a terminator.
      if (argument.crossing.java.isArrayOf(Primitive::Byte) && argument.crossing.as.isPointer() &&
          !form.declared.isCounted(argument.index))
        return false;
      hasArray = true;
    }
    ++slot;
  }
  return hasArray;
}

/// Whether it gives access to a `thread_local`, which a virtual thread shares with others. One that
/// a function only works in, as a buffer or a cache, does no harm.
bool isPerThread(const Route& route) {
  if (route.facts == nullptr || !route.facts->usesThreadLocal) return false;
  const Operation::Kind kind = route.form.operation->kind;
  const Sort result = route.form.result.sort;
  return kind == Operation::Kind::Read || kind == Operation::Kind::Write ||
         route.facts->onlyReadsThreadLocal ||
         (route.facts->returnsThreadLocal && result != Sort::Value && result != Sort::Text);
}

at::Source sourceOf(const Operation& operation, const std::string& name, const MemberScope& owner) {
  const Declaration* declaration = operation.declaration;
  if (declaration == nullptr) return {};
  const std::string& file = declaration->position.file;
  return {.name = declaration->name == name ? "" : declaration->name,
          .file = file == owner.file ? "" : fileNameOf(file),
          .line = declaration->position.line};
}

at::Call::Receiver receiverOf(const Operation& operation) {
  if (operation.ignoresReceiver) return at::Call::Receiver::None;
  const bool isConst = operation.receiver != nullptr && operation.receiver->inner->isConst;
  return isConst ? at::Call::Receiver::Const : at::Call::Receiver::Mutable;
}

/// The annotation that says where the native side is.
Annotation accessAnnotation(PlanBuilder& builder, const Route& route, const Route* whenConst,
                            const at::Source& source) {
  const Operation& operation = *route.form.operation;
  if (operation.place && route.form.isAtOffset()) {
    const Place& place = *operation.place;
    return at::Field{place.symbol, place.bitOffset, place.bitWidth, place.isMutable, source};
  }
  if (operation.kind == Operation::Kind::Allocate) return at::Allocate{source};

  const auto holds = [&](bool StubFacts::* fact) {
    return route.facts != nullptr && route.facts->*fact &&
           (whenConst == nullptr || (whenConst->facts != nullptr && whenConst->facts->*fact));
  };
  const bool isCritical = holds(&StubFacts::isCritical);
  const bool isC =
      operation.function != nullptr && (builder.inputs.isC() || operation.function->hasCLinkage);
  // The facts take any indirect call for the callback, but a virtual one may enter the library.
  const bool isVirtual = operation.function != nullptr && operation.function->isVirtual;
  // No rule can take an exception through noexcept: C++ would end the process.
  const bool isNoexcept =
      operation.function != nullptr && operation.function->isNoexcept && !builder.inputs.isC();
  const std::optional<bool> stated =
      isNoexcept ? std::nullopt : builder.inputs.rules.of(operation.declaration).unwinds;
  return at::Call{
      .symbol = route.symbol,
      .whenConst = whenConst == nullptr ? "" : whenConst->symbol,
      .receiver = receiverOf(operation),
      .isDirect = !route.isStub,
      .savesErrno = isC && route.via != Via::Bytecode,
      .isCritical = isCritical,
      .pins = pinsArrays(route) && (whenConst == nullptr || pinsArrays(*whenConst)),
      .isPerThread = isPerThread(route),
      .unwinds = stated.value_or(holds(&StubFacts::canUnwind) && !isVirtual) && !isCritical,
      .isVouched = stated == true,
      .source = source};
}

JavaMethod methodFor(PlanBuilder& builder, const Route& route, const std::string& name,
                     const MemberScope& owner, ReportEntry& reported) {
  const Form& form = route.form;
  const Operation& operation = *form.operation;
  JavaMethod method{.result = form.result.java, .name = name};
  if (operation.declaration != nullptr) method.doc = docOf(*operation.declaration);
  const std::vector<std::string> names = parameterNames(builder, form);
  for (size_t i = 0; i < names.size(); ++i) {
    const Parameter* parameter = form.parameterOf(form.arguments[i]);
    method.parameters.push_back({{},
                                 form.arguments[i].crossing.java,
                                 names[i],
                                 parameter == nullptr ? "" : parameter->name});
  }
  if (operation.fillsFields) return method;

  method.annotations = annotationsOf(form.result);
  for (size_t i = 0; i < names.size(); ++i) {
    method.parameters[i].annotations = annotationsOf(form.arguments[i].crossing);
  }
  ContractPrinter printer(builder, form, contractOf(builder, route), owner, method);
  printer.printLifetimes();
  append(method.annotations, operation.annotations);
  if (operation.isImplicitConversion && form.style == FormStyle{} && form.parameterCount <= 1) {
    method.annotations.emplace_back(at::Implicit{});
  }
  if (operation.takesObject)
    method.annotations.emplace_back(at::Special{at::Special::Kind::Equals});
  for (size_t i = 0; i < names.size(); ++i) {
    const Argument& argument = form.arguments[i];
    if (operation.parameterAnnotations.contains(argument.index)) {
      append(method.parameters[i].annotations, operation.parameterAnnotations.at(argument.index));
    }
    if (!argument.crossing.note.empty()) {
      method.doc.notes.push_back(replaced(argument.crossing.note, "@value", names[i]));
    }
  }
  if (isPerThread(route)) {
    method.doc.notes.emplace_back(
        "It reaches a thread-local variable, so on a virtual thread it throws "
        "WrongThreadException.");
  }
  documentMethod(form, method);
  printer.printChecks();
  printer.printNotes();
  addPlaceChecks(builder, form, method);
  printer.printInto(reported);
  return method;
}

/// Whether one set of annotations can describe the calls to both.
bool takesTheSameSlots(const Form& one, const Form& other) {
  const auto isSame = [](const Crossing& left, const Crossing& right) {
    return left.sort == Sort::Object || left.as.withMutableBase() == right.as.withMutableBase();
  };
  return isSame(one.result, other.result) &&
         std::ranges::equal(one.arguments, other.arguments, isSame, &Argument::crossing,
                            &Argument::crossing);
}

std::string javaSignature(const MemberScope& owner, const JavaMethod& method) {
  std::vector<JavaType> types = method.parameterTypes();
  if (owner.isEnum) types.erase(types.begin());
  return fmt::format("{} {}.{}({})", method.result->display(), owner.name.qualified(), method.name,
                     displayOf(types));
}

/// Gives an aggregate's constructor a body that calls the setters, if they are all there.
bool fillFields(const MemberScope& scope, JavaMethod& constructor) {
  std::string body = "var made$ = create();\n";
  for (const JavaParameter& parameter : constructor.parameters) {
    const auto setter = std::ranges::find_if(scope.members, [&](const Member& member) {
      const Operation& operation = member.group->operation();
      return member.method && operation.kind == Operation::Kind::Write &&
             operation.declaration->name == parameter.cppName &&
             member.method->parameters[0].type == parameter.type;
    });
    if (setter == scope.members.end()) return false;
    body += fmt::format("made$.{}({});\n", setter->name, parameter.name);
  }
  constructor.body = body + "return made$;";
  return true;
}

/// The routes of the forms that have one; the others are reported.
std::vector<Route> routesOf(PlanBuilder& builder, const std::vector<Form>& forms) {
  std::vector<Route> routes;
  for (const Form& form : forms) {
    if (const Declaration* declaration = form.operation->declaration) {
      focusOn(declaration->qualifiedName, declaration->position);
    }
    auto route = routeOf(builder, form);
    if (const Route* found = std::get_if<Route>(&route); found && keepsTemporary(builder, *found)) {
      FormStyle holding = form.style;
      holding.holdsStrings = true;
      route = routeOf(builder, restyled(builder, form, holding));
    }
    if (const Skip* skip = std::get_if<Skip>(&route)) {
      const Operation& operation = *form.operation;
      const bool isPart =
          form.omitsDefaults() || form.style != FormStyle{} || operation.isPartOfDeclaration;
      reportSkip(builder, operation, *skip, isPart);
    } else {
      routes.push_back(std::get<Route>(std::move(route)));
    }
  }
  return routes;
}

}  // namespace

JavaDoc docOf(const Declaration& declaration) {
  return {.comment = declaration.comment,
          .signature = declaration.signature,
          .position = declaration.position,
          .deprecation = declaration.deprecation};
}

std::string fileNameOf(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::vector<std::string> parameterNames(const PlanBuilder& builder, const Form& form) {
  std::vector<std::string> names;
  for (const Argument& argument : form.arguments) {
    const Parameter* parameter = form.parameterOf(argument);
    std::string name = parameter == nullptr ? "arguments" : parameter->name;
    if (name.empty()) name = fmt::format("arg{}", argument.index + 1);
    while (isJavaKeyword(name) || builder.names.hidesPackage(name) ||
           std::ranges::count(names, name) > 0) {
      name += '_';
    }
    names.push_back(name);
  }
  return names;
}

std::optional<JavaMethod> bindForms(PlanBuilder& builder, const std::vector<Form>& forms,
                                    const std::string& name, const MemberScope& owner) {
  const std::vector<Route> routes = routesOf(builder, forms);
  if (routes.empty()) return std::nullopt;
  const auto constness = [](const Route& route) { return constOperandsOf(route.form); };
  const Route& main = *std::ranges::min_element(routes, {}, constness);
  const Route* whenConst = nullptr;
  for (const Route& route : routes) {
    if (constness(route) > constness(whenConst == nullptr ? main : *whenConst) && route.isStub &&
        main.isStub && takesTheSameSlots(main.form, route.form)) {
      whenConst = &route;
    }
  }
  useRoute(builder, main);
  if (whenConst != nullptr) useRoute(builder, *whenConst);

  ReportEntry contract;
  JavaMethod method = methodFor(builder, main, name, owner, contract);
  if (!main.form.operation->fillsFields) {
    method.annotations.insert(
        method.annotations.begin(),
        accessAnnotation(builder, main, whenConst, sourceOf(*main.form.operation, name, owner)));
  }
  for (const Route& route : routes) {
    // Of overloads that merge, a header tends to comment on one.
    const Declaration* declaration = route.form.operation->declaration;
    if (method.doc.comment.empty() && declaration != nullptr)
      method.doc.comment = declaration->comment;
    ReportEntry* entry = entryOf(builder, *route.form.operation);
    if (entry == nullptr) continue;
    if (entry->java.empty()) {
      const Route& called = &route == whenConst ? route : main;
      entry->via = called.via;
      entry->symbol = called.symbol;
    }
    Reporter::bind(*entry, javaSignature(owner, method));
    Reporter::addContract(*entry, contract);
  }
  return method;
}

void bindMembers(PlanBuilder& builder, MemberScope& scope) {
  for (Member& member : scope.members) {
    member.method = bindForms(builder, member.group->forms, member.name, scope);
  }
  for (Member& member : scope.members) {
    if (member.method && member.group->operation().fillsFields &&
        !fillFields(scope, *member.method)) {
      member.method.reset();
    }
  }
  markSpecialMembers(scope);
}

std::vector<const Member*> boundMembers(const MemberScope& scope) {
  std::unordered_map<const Operation*, size_t> places;
  for (const OperationPtr& operation : scope.operations)
    places.emplace(operation.get(), places.size());
  std::vector<const Member*> bound;
  for (const Member& member : scope.members) {
    if (member.method && !member.isLeftToOrigin) bound.push_back(&member);
  }
  std::ranges::stable_sort(
      bound, {}, [&](const Member* member) { return places.at(&member->group->operation()); });
  return bound;
}

JavaClassName addStatics(PlanBuilder& builder, JavaClass& owner, const MemberScope& scope,
                         const std::vector<JavaMethod>& methods, const std::string& nestedName) {
  JavaClass& natives = builder.classes.add(owner.name.nested(nestedName));
  natives.doc.comment = "/// Internal: the native side of the static methods.";
  natives.doc.isInternal = true;
  natives.annotations = {
      at::NativeScope{builder.inputs.library(), owner.cppName, fileNameOf(scope.file)}};
  natives.fields.push_back({.type = classInScope(nestedName),
                            .name = "INSTANCE$",
                            .value = {runtimeClass("Binder"), ".bind(", nestedName, ".class)"}});
  for (const JavaMethod& method : methods) {
    JavaMethod& forwarder = owner.methods.emplace_back(method);
    forwarder.modifiers = {Modifier::Static};
    if (owner.is(JavaClass::Kind::Class)) forwarder.modifiers.insert(Modifier::Public);
    if (method.body) continue;
    std::vector<std::string> names;
    for (JavaParameter& parameter : forwarder.parameters) {
      keepNullability(parameter.annotations);
      names.push_back(parameter.name);
    }
    keepNullability(forwarder.annotations);
    forwarder.body = fmt::format("{}{}.INSTANCE$.{}({});", method.returnsValue() ? "return " : "",
                                 nestedName, method.name, fmt::join(names, ", "));
    natives.methods.emplace_back(method).doc = {};
  }
  return natives.name;
}

}  // namespace cxxtract
