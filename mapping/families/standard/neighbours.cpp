#include "mapping/families/standard/neighbours.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/forms/plan_builder.h"
#include "mapping/operations/functions.h"
#include "model/java_forms.h"

namespace cxxtract {
namespace {

/// The name of C++'s `get`, since Java's own can be interrupted and has checked exceptions.
constexpr const char* kJoin = "join";

bool isFuture(const Record* record) {
  return record != nullptr &&
         (record->templateName == "std::future" || record->templateName == "std::shared_future");
}

/// An `iostream` or a wide stream, for which none of Java's streams can stand.
bool isOtherStream(const Record& record) {
  const std::string& name = record.templateName;
  return (name == "std::basic_istream" || name == "std::basic_ostream" ||
          name == "std::basic_iostream") &&
         !hasJavaForm(record) && codeUnitOf(*record.templateArguments[0].type);
}

bool isTaken(const Api& api, const Record& record) {
  return std::ranges::any_of(api.functions, [&](const Function& function) {
    return function.origin == Origin::Own && !function.skip &&
           std::ranges::any_of(function.parameters, [&](const Parameter& parameter) {
             return parameter.type->target().record == &record;
           });
  });
}

/// Adds members that the class does not declare. One that does not compile is left out.
class Extras {
 public:
  Extras(PlanBuilder& builder, MemberScope& scope)
      : types_(&builder.types), stubs_(&builder.stubs), scope_(&scope), record_(scope.record) {}

  void add() {
    const std::string& name = record_->templateName;
    if (name == "std::expected") addToExpected();
    if (record_->qualifiedName == "std::any") addToAny();
    if (record_->smartPointer) addToPointer(*record_->smartPointer);
    if (isFuture(record_)) addToFuture();
    if (isOtherStream(*record_)) addToStream();
    if (record_->name == "exception_ptr") {
      Operation rethrow = method(
          "rethrow", types_->voidType(),
          "(cxxtract::require(static_cast<bool>(@self), \"std::exception_ptr: it is empty\"), "
          "std::rethrow_exception(@self))");
      rethrow.includes = {"cxxtract/standard/preconditions.h"};
      scope_->add(std::move(rethrow));
    }
  }

 private:
  [[nodiscard]] Operation method(const std::string& name, const Type* result,
                                 std::string expression,
                                 std::vector<Parameter> parameters = {}) const {
    return {.naming = Operation::Naming::Optional,
            .name = name,
            .declaration = record_,
            .label = record_->qualifiedName + "::" + name,
            .receiver = types_->constReferenceTo(record_->type),
            .parameters = std::move(parameters),
            .result = result,
            .expression = std::move(expression)};
  }

  void addConstructor(const std::string& name, std::string arguments, Parameter parameter) {
    Operation make = method(name, record_->type, std::move(arguments), {std::move(parameter)});
    make.kind = Operation::Kind::Construct;
    make.receiver = nullptr;
    scope_->add(std::move(make));
  }

  void addToExpected() {
    const Type* value = record_->templateArguments[0].type->unqualified;
    addConstructor("unexpected", "std::unexpect, @0",
                   {.name = "error", .type = record_->templateArguments[1].type});
    if (value->is(Type::Kind::Void)) return;
    addConstructor("create", "std::in_place, @0", {.name = "value", .type = value});
    if (!value->is(Type::Kind::Record) || value->record->claimsCopyable) {
      scope_->add(
          method("value_or", value, "@self.value_or(@0)", {{.name = "other", .type = value}}));
    }
  }

  void addToAny() {
    for (const auto& [word, type] : {std::pair("boolean", types_->boolType()),
                                     {"int", types_->intType()},
                                     {"long", types_->longType()},
                                     {"double", types_->doubleType()},
                                     {"string", types_->stringType()}}) {
      addConstructor("create", fmt::format("static_cast<{}>(@0)", type->spelling),
                     {.name = "value", .type = type});
      scope_->add(method(std::string("any_cast_") + word, type,
                         fmt::format("std::any_cast<{}>(@self)", type->spelling)));
    }
  }

  void addToPointer(const SmartPointer& pointer) {
    const Type& pointee = *pointer.pointee;
    const auto& arguments = record_->templateArguments;
    if (pointer.kind == SmartPointer::Kind::Weak || pointee.is(Type::Kind::Void) ||
        (arguments.size() > 1 && !arguments[1].isDefault)) {
      return;
    }
    if (!pointee.is(Type::Kind::Array)) {
      addConstructor("create", fmt::format("std::make_shared<{}>(@0)", pointee.spelling),
                     {.name = "value", .type = pointee.unqualified});
    } else if (!pointee.length) {
      addConstructor(
          "create",
          fmt::format("new {}[@0]()", types_->simpleSpelling(*pointee.inner->unqualified)),
          {.name = "length", .type = types_->longType()});
    }
  }

  /// Java makes one over text in memory. The headers may have only declared the class.
  void addToStream() {
    const std::string header = "cxxtract/standard/text_streams.h";
    const Type* pointer = types_->pointerTo(record_->type);
    const Type* character = record_->templateArguments[0].type;
    Record& text = types_->recordSpelled(fmt::format("std::basic_string<{}>", character->spelling));
    text.origin = Origin::Standard;
    text.templateName = "std::basic_string";
    text.templateArguments = {{.type = character}};

    Piece destroy =
        makeStub(record_->qualifiedName + "::free", {"void* self"},
                 fmt::format("delete static_cast<{}>(self);\nreturn 0;", pointer->spelling));
    destroy.includes.insert(header);
    const std::string free = stubs_->offer(std::move(destroy));
    if (stubs_->failureOf(free)) return;
    stubs_->use(free);

    Operation make = method("create", pointer,
                            fmt::format("static_cast<{}>(cxxtract::open_text<{}>(@all))",
                                        pointer->spelling, character->spelling),
                            {{.name = "text", .type = text.type, .defaultArgument = "{}"}});
    make.receiver = nullptr;
    make.annotations = {at::Owned{.free = free}};
    Operation read = method("str", text.type, "cxxtract::text_of(@self)");
    for (Operation* operation : {&make, &read}) {
      operation->includes = {header};
      operation->statesLifetimes = true;
      scope_->add(std::move(*operation));
    }
  }

  /// What CppFuture asks for.
  void addToFuture() {
    Operation wait = method("awaitResult", types_->boolType(), "cxxtract::await_result(@self, @0)",
                            {{.name = "nanoseconds", .type = types_->longType()}});
    Operation check =
        method("throwIfFailed", types_->voidType(), "cxxtract::throw_if_failed(@self)");
    if (record_->templateName == "std::future") check.receiver = types_->referenceTo(record_->type);
    for (Operation* operation : {&wait, &check}) {
      operation->includes = {"cxxtract/standard/futures.h"};
      operation->statesLifetimes = true;
      scope_->add(std::move(*operation));
    }
  }

  DerivedTypes* types_;
  StubSetBuilder* stubs_;
  MemberScope* scope_;
  const Record* record_;
};

}  // namespace

void addNeighbourFunction(PlanBuilder& builder, MemberScopes& scopes, const Function& function) {
  const auto isBound = [&](const Record* record) {
    return record != nullptr && builder.inputs.bindsMembersOf(*record);
  };
  const auto takesBound = [&](const Parameter& operand) {
    return isBound(operand.type->target().record);
  };
  const bool isOperator = !function.operatorSymbol.empty();
  if (function.parent != nullptr
          ? !isBound(function.parent)
          : isOperator && std::ranges::none_of(function.parameters, takesBound)) {
    return;
  }
  if (function.skip) {
    // Most of a large class may be, so they are spared the work of naming.
    builder.report.entryOf(function, kindOf(function)).skip = function.skip;
  } else if (isFuture(function.parent) && function.name == "get") {
    Operation call = callOf(builder, function);
    call.name = kJoin;
    scopes.of(*function.parent).add(std::move(call));
  } else {
    addFunction(builder, scopes, function);
  }
}

void addStandardExtras(PlanBuilder& builder, MemberScopes& scopes) {
  for (const Record& record : builder.inputs.api.records) {
    const bool isStream = isOtherStream(record) && builder.inputs.imports.find(record) == nullptr &&
                          isTaken(builder.inputs.api, record);
    if (isStream || (record.origin == Origin::Standard && builder.inputs.bindsMembersOf(record))) {
      Extras(builder, scopes.of(record)).add();
    }
  }
}

void addFutureInterface(const MemberScope& scope, JavaClass& type) {
  if (!isFuture(scope.record)) return;
  const auto find = [&](const char* name) {
    return std::ranges::find(type.methods, name, &JavaMethod::name);
  };
  for (const char* name : {kJoin, "valid", "awaitResult", "throwIfFailed"}) {
    if (find(name) == type.methods.end()) return;
  }
  const JavaMethod& join = *find(kJoin);
  const bool hasValue = join.returnsValue();
  const JavaType value = hasValue ? join.result->boxed() : JavaType(javaLang("Void"));
  type.extends.emplace_back(runtimeClass("CppFuture"), std::vector{value});
  type.methods.push_back(
      {.doc = {.comment = "/// Internal: the result as an object.", .isInternal = true},
       .annotations = {at::Override{}},
       .modifiers = {Modifier::Default},
       .result = value,
       .name = "result$",
       .body =
           fmt::format(fmt::runtime(hasValue ? "return {}();" : "{}();\nreturn null;"), kJoin)});
}

}  // namespace cxxtract
