#include "mapping/operations/operators.h"

#include <fmt/format.h>

#include <algorithm>

#include "mapping/forms/plan_builder.h"
#include "mapping/forms/text_types.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/functions.h"
#include "mapping/operations/hashing.h"

namespace cxxtract {
namespace {

std::string operatorName(const std::string& symbol, size_t operands) {
  static const std::map<std::string, std::string> unary{
      {"+", "unaryPlus"}, {"-", "unaryMinus"}, {"!", "not"},    {"~", "inv"},      {"++", "inc"},
      {"--", "dec"},      {"*", "deref"},      {"->", "deref"}, {"&", "addressOf"}};
  static const std::map<std::string, std::string> binary{
      {"+", "plus"},     {"-", "minus"},       {"*", "times"},      {"/", "div"},
      {"%", "rem"},      {"&", "and"},         {"|", "or"},         {"^", "xor"},
      {"<<", "shl"},     {">>", "shr"},        {"==", "eq"},        {"!=", "ne"},
      {"<", "lt"},       {"<=", "le"},         {">", "gt"},         {">=", "ge"},
      {"=", "assign"},   {"&&", "logicalAnd"}, {"||", "logicalOr"}, {",", "comma"},
      {"++", "postInc"}, {"--", "postDec"},    {"->*", "member"}};
  static const std::map<std::string, std::string> anyArity{{"()", "invoke"},
                                                           {"[]", "get"},
                                                           {"new", "operatorNew"},
                                                           {"new[]", "operatorNewArray"},
                                                           {"delete", "operatorDelete"},
                                                           {"delete[]", "operatorDeleteArray"}};
  if (anyArity.contains(symbol)) return anyArity.at(symbol);
  const auto& names = operands == 1 ? unary : binary;
  if (names.contains(symbol)) return names.at(symbol);
  const auto plain = binary.find(symbol.substr(0, symbol.size() - 1));
  return symbol.ends_with('=') && plain != binary.end() ? plain->second + "Assign" : "";
}

/// `operator""_km` is `literal_km`.
std::string operatorName(const Function& function, size_t operands) {
  constexpr std::string_view kLiteral = "operator\"\"";
  return function.name.starts_with(kLiteral) ? "literal" + function.name.substr(kLiteral.size())
                                             : operatorName(function.operatorSymbol, operands);
}

/// A free operator becomes a method of its first operand.
void makeReceiver(PlanBuilder& builder, Operation& call, size_t operand) {
  const Type& type = *call.parameters[operand].type;
  call.receiver = type.isReference() ? &type : builder.types.constReferenceTo(&type);
  call.isReceiverAParameter = operand == 0;
  call.parameters.erase(call.parameters.begin(),
                        call.parameters.begin() + static_cast<std::ptrdiff_t>(operand) + 1);
  for (std::string* expression : {&call.expression, &call.exactExpression}) {
    *expression = replaced(*expression, "@all", call.parameters.empty() ? "@self" : "@self, @all");
  }
}

const Record* boundClassOf(const PlanBuilder& builder, const Type& type) {
  const Record* record = type.is(Type::Kind::Pointer) || !type.target().is(Type::Kind::Record)
                             ? nullptr
                             : type.target().record;
  return record != nullptr && builder.inputs.bindsMembersOf(*record) ? record : nullptr;
}

bool addPrinter(PlanBuilder& builder, MemberScopes& scopes, Operation call) {
  const Function& function = *call.function;
  if (function.operatorSymbol != "<<" || function.kind != Function::Kind::Free) return false;
  const Record* stream = function.parameters[0].type->target().record;
  const Record* printed = boundClassOf(builder, *function.parameters[1].type);
  if (printed == nullptr || stream == nullptr || stream->templateName != "std::basic_ostream" ||
      stream->templateArguments.front().type->display != "char") {
    return false;
  }
  makeReceiver(builder, call, 1);
  call.name = "toString";
  call.naming = Operation::Naming::Fixed;
  call.result = builder.types.stringType();
  call.expression = fmt::format(
      "cxxtract::printed([&](std::ostream& stream) {{ {}(stream, @self); }})", function.callee);
  call.exactExpression.clear();
  call.includes = {"cxxtract/printing.h"};
  scopes.of(*printed).add(std::move(call));
  return true;
}

/// What a conversion is named for: its Java type, unless that says nothing of the C++ one.
std::string targetWords(const JavaType& java, const Type& target) {
  if (java.kind != JavaType::Kind::Class) return java.display();
  const bool isGeneral = java.name.topLevel().starts_with("Ref") || java == memorySegment();
  return isGeneral ? typeWords(target) : java.name.simple();
}

void addConversion(PlanBuilder& builder, MemberScope& scope, Operation call) {
  const Type& target = *call.result;
  call.isImplicitConversion = !call.function->isExplicit &&
                              target.target().is(Type::Kind::Record) &&
                              !target.is(Type::Kind::Pointer);
  // The safe-bool idiom converts to a pointer that is good only for testing.
  const bool isSafeBool =
      target.is(Type::Kind::MemberPointer) ||
      (target.is(Type::Kind::Pointer) && target.inner->is(Type::Kind::Function));
  if (isSafeBool && scope.record->isTestable) {
    call.result = builder.types.boolType();
    call.expression = "(@self ? true : false)";
  }
  if (call.naming != Operation::Naming::Real) {
    const auto crossing = crossingOf(builder, *call.result, {.role = TypeUse::Role::Result});
    call.name = "to" + (crossing ? capitalised(targetWords(crossing->java, *call.result)) : "");
    if (call.name == "toString") call.naming = Operation::Naming::Fixed;
  }
  scope.add(std::move(call));
}

void addThreeWay(PlanBuilder& builder, MemberScope& scope, const Operation& call) {
  for (const char* symbol : {"<", "<=", ">", ">="}) {
    Operation comparison = call;
    comparison.name = operatorName(symbol, 2);
    comparison.result = builder.types.boolType();
    comparison.expression = fmt::format("({} {} 0)", call.expression, symbol);
    comparison.exactExpression.clear();
    scope.add(std::move(comparison));
  }
}

MemberScope& scopeFor(PlanBuilder& builder, MemberScopes& scopes, Operation& call) {
  const Function& function = *call.function;
  if (function.kind != Function::Kind::Free || function.parameters.empty())
    return scopes.around(function);
  const Type& first = *function.parameters[0].type;
  if (const Record* record = boundClassOf(builder, first)) {
    makeReceiver(builder, call, 0);
    return scopes.of(*record);
  }
  const Enum* enumeration = first.target().enumeration;
  const bool isValue = !first.isIndirect() || (first.isReference() && first.inner->isConst);
  return enumeration != nullptr && isValue && enumeration->origin == Origin::Own &&
                 builder.inputs.imports.find(*enumeration) == nullptr &&
                 !builder.inputs.rules.skipOf(*enumeration)
             ? scopes.of(*enumeration)
             : scopes.around(function);
}

/// The scope's own `x OP y` for two of its objects, if that gives a bool.
const Operation* comparison(const MemberScope& scope, const std::string& name) {
  for (const OperationPtr& operation : scope.operations) {
    if (operation->name == name && operation->naming == Operation::Naming::Invented &&
        operation->receiver != nullptr && operation->parameters.size() == 1 &&
        (operation->result->is(Type::Kind::Bool) || operation->result->display == "int") &&
        !operation->parameters[0].type->is(Type::Kind::Pointer) &&
        operation->parameters[0].type->target().record == scope.record) {
      return operation.get();
    }
  }
  return nullptr;
}

/// One of Java's own methods, made from an operator or from nothing.
Operation derived(const Operation& from, const std::string& name, const Type* result,
                  std::string expression) {
  return {.naming = Operation::Naming::Fixed,
          .name = name,
          .declaration = from.declaration,
          .label = from.receiver->inner->record->qualifiedName + "::" + name,
          .receiver = from.receiver,
          .parameters = from.parameters,
          .result = result,
          .expression = std::move(expression),
          .includes = {"cxxtract/object_methods.h"},
          .statesLifetimes = true};
}

void addEquality(PlanBuilder& builder, MemberScopes& scopes, MemberScope& scope) {
  const Operation* equal = comparison(scope, "eq");
  if (equal == nullptr) return;
  const Type* boolean = builder.types.boolType();
  Operation equals =
      derived(*equal, "equals", boolean, fmt::format("static_cast<bool>({})", equal->expression));
  equals.takesObject = true;
  Operation unequal = derived(*equal, "ne", boolean, '!' + equal->expression);
  unequal.naming = Operation::Naming::Optional;
  Operation hash = derived(*equal, "hashCode", builder.types.intType(),
                           hashCodeOf(builder, *scope.record, "@self"));
  hash.receiver = builder.types.constReferenceTo(scope.record->type);
  hash.parameters.clear();
  scope.add(std::move(equals));
  scope.add(std::move(unequal));
  // A base's equals accepts this class's objects, so the base's hash has to stand.
  if (std::ranges::none_of(Hierarchy::ancestors(*scope.record), [&](const Record* base) {
        return base != scope.record && comparison(scopes.of(*base), "eq") != nullptr;
      })) {
    scope.add(std::move(hash));
  }
}

void addOrder(PlanBuilder& builder, MemberScope& scope) {
  const Operation& less = *comparison(scope, "lt");
  Operation compare =
      derived(less, "compareTo", builder.types.intType(), "cxxtract::compare(@self, @0)");
  compare.parameters[0].type = less.receiver;
  compare.implements = JavaType(javaLang("Comparable"), {scope.name});
  scope.add(std::move(compare));
}

/// The header's own `toString()` takes an underscore, so Java's would else give the address.
void addOwnToString(PlanBuilder& builder, MemberScope& scope) {
  const auto own = std::ranges::find_if(scope.operations, [](const OperationPtr& operation) {
    const Type& result = *operation->result;
    return operation->name == "toString" && operation->naming == Operation::Naming::Real &&
           operation->function != nullptr && operation->function->isConst &&
           (operation->parameters.empty() || !operation->parameters[0].defaultArgument.empty()) &&
           (textCharacterOf(result) != nullptr || result.is(Type::Kind::Record));
  });
  const auto isPrinter = [](const OperationPtr& operation) {
    return operation->name == "toString" && operation->naming == Operation::Naming::Fixed;
  };
  if (own == scope.operations.end() || std::ranges::any_of(scope.operations, isPrinter)) return;
  Operation text =
      derived(**own, "toString", builder.types.stringType(),
              "cxxtract::printed([&](std::ostream& stream) { stream << @self.toString(); })");
  text.parameters.clear();
  text.isDescription = true;
  text.includes = {"cxxtract/printing.h"};
  scope.add(std::move(text));
}

void addTruth(PlanBuilder& builder, MemberScope& scope) {
  const Record& record = *scope.record;
  const bool isInherited = std::ranges::any_of(Hierarchy::supers(record),
                                               [](auto& base) { return base.record->isTestable; });
  if (!record.isTestable || isInherited) return;
  const Operation self{.declaration = &record,
                       .receiver = builder.types.constReferenceTo(record.type)};
  Operation truth = derived(self, "toBoolean", builder.types.boolType(), "(@self ? true : false)");
  truth.naming = Operation::Naming::Optional;
  scope.add(std::move(truth));
}

}  // namespace

void addOperator(PlanBuilder& builder, MemberScopes& scopes, const Function& function) {
  Operation call = callOf(builder, function);
  const std::string& symbol = function.operatorSymbol;
  const size_t operands = function.parameters.size() + (call.receiver != nullptr ? 1 : 0);
  const auto& rename = builder.inputs.rules.of(&function).rename;
  call.name = rename.value_or(function.requestedName.empty() ? operatorName(function, operands)
                                                             : function.requestedName);
  call.naming = rename ? Operation::Naming::Real : Operation::Naming::Invented;
  if (function.kind == Function::Kind::Conversion) {
    addConversion(builder, scopes.around(function), std::move(call));
    return;
  }
  if (call.name.empty() && symbol != "<=>") {
    builder.report.entryOf(function, kindOf(function)).skip =
        builder.inputs.rules.skipOf(function).value_or(
            Skip{SkipReason::NoJavaForm,
                 "Java has nothing like this operator. Bind an inline function that uses it."});
    return;
  }
  if (!rename && addPrinter(builder, scopes, call)) return;
  if ((symbol == "++" || symbol == "--") && operands == 2) {
    call.parameters.pop_back();
    call.expression = replaced(call.expression, "@all", call.parameters.empty() ? "0" : "@all, 0");
    call.exactExpression.clear();
  }
  MemberScope& scope = scopeFor(builder, scopes, call);
  if (symbol == "<=>") {
    addThreeWay(builder, scope, call);
  } else {
    addCall(builder, scope, std::move(call));
  }
}

void addObjectMethods(PlanBuilder& builder, MemberScopes& scopes) {
  const auto ordered = builder.inputs.hierarchy.topmost(
      [&](const Record& record) { return comparison(scopes.of(record), "lt") != nullptr; });
  for (const Record& record : builder.inputs.api.records) {
    if (!builder.inputs.bindsMembersOf(record)) continue;
    MemberScope& scope = scopes.of(record);
    addEquality(builder, scopes, scope);
    if (ordered.contains(&record)) addOrder(builder, scope);
    addOwnToString(builder, scope);
    addTruth(builder, scope);
  }
}

}  // namespace cxxtract
