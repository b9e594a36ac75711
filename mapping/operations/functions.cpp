#include "mapping/operations/functions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "contracts/keeping/variable_arguments.h"
#include "mapping/forms/object_crossing.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/operators.h"

namespace cxxtract {
namespace {

std::string nameOf(const PlanBuilder& builder, const Function& function) {
  if (!function.requestedName.empty()) return function.requestedName;
  std::string name = builder.inputs.rules.nameOf(function);
  if (function.templateArguments.empty() || function.isDeduced) return name;
  const std::string words = argumentWords(function.templateArguments);
  // What is tried is int64_t, which Windows spells otherwise.
  if (function.isTried && words == "_long_long") return name + "_long";
  return name + (words == "_bool" ? "_boolean" : words);
}

const Type* receiverOf(PlanBuilder& builder, const Function& function) {
  const Type* type =
      function.isConst ? builder.types.constOf(function.parent->type) : function.parent->type;
  return function.refQualifier == Function::RefQualifier::Rvalue
             ? builder.types.rvalueReferenceTo(type)
             : builder.types.referenceTo(type);
}

/// Picks the overload by its type, where the arguments alone fit two.
std::string exactCall(PlanBuilder& builder, const Function& function, const std::string& owner) {
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const Parameter& parameter : function.parameters) types.push_back(parameter.type->spelling);
  const std::string result = fmt::format("cxxtract::type<{}>", function.result->spelling);
  const std::string name = owner.empty() ? function.callee : owner + "::" + function.callee;
  if (function.kind != Function::Kind::Method || builder.inputs.isC()) {
    return fmt::format("static_cast<{} (*)({})>(&{})(@all)", result, fmt::join(types, ", "), name);
  }
  static constexpr std::array kQualifiers{"", "&", "&&"};
  return fmt::format("(@self.*static_cast<{} ({}::*)({}){}{}>(&{}))(@all)", result, owner,
                     fmt::join(types, ", "), function.isConst ? " const" : "",
                     kQualifiers.at(static_cast<size_t>(function.refQualifier)), name);
}

void makeConstructor(PlanBuilder& builder, const Record& record, Operation& operation) {
  operation.name = "create";
  operation.naming = Operation::Naming::Invented;
  if (record.destructorAccess == Access::Public && !record.hidesDelete) {
    operation.kind = Operation::Kind::Construct;
    operation.result = record.type;
    operation.expression = "@all";
  } else {
    // Such an object ends its own life, so Java only borrows it.
    operation.result = builder.types.pointerTo(record.type);
    const std::string type = builder.types.simpleSpelling(*record.type);
    operation.expression =
        record.hidesDelete ? fmt::format("::new ({0}::operator new(sizeof({0}))) {0}(@all)", type)
                           : fmt::format("{} {}(@all)", newFor(record), type);
  }
}

bool hasConstTwin(const Function& function) {
  return function.parent != nullptr && !function.isConst &&
         std::ranges::any_of(function.parent->functions, [&](const Function* other) {
           return other->isConst && other->name == function.name &&
                  other->access == Access::Public &&
                  std::ranges::equal(other->parameters, function.parameters, {}, &Parameter::type,
                                     &Parameter::type);
         });
}

/// The compiler's move constructor and assignment give Java nothing that the copies do not.
bool isNeedlessMove(const Function& function) {
  return function.isImplicit && function.parameters.size() == 1 &&
         function.parameters[0].type->is(Type::Kind::RvalueReference) &&
         function.parent->claimsCopyable;
}

bool isCopyOrMove(const Function& function) {
  return function.parameters.size() == 1 && function.parameters[0].type->isReference() &&
         function.parameters[0].type->inner->record == function.parent;
}

}  // namespace

Operation callOf(PlanBuilder& builder, const Function& function) {
  Operation call{.name = nameOf(builder, function),
                 .declaration = &function,
                 .function = &function,
                 .reportKind = kindOf(function),
                 .parameters = function.parameters,
                 .isVariadic = function.isVariadic,
                 .result = function.result};
  if (call.name != builder.inputs.rules.nameOf(function) && function.requestedName.empty()) {
    call.naming = Operation::Naming::Invented;
  }
  const bool isFree =
      function.kind == Function::Kind::Free || function.kind == Function::Kind::Macro;
  const std::string owner = isFree ? "" : builder.types.simpleSpelling(*function.parent->type);
  if (function.kind == Function::Kind::Constructor) {
    makeConstructor(builder, *function.parent, call);
    if (const auto& rename = builder.inputs.rules.of(&function).rename) call.name = *rename;
    if (!function.isExplicit && !function.parameters.empty() && !isCopyOrMove(function) &&
        (function.parameters.size() == 1 || !function.parameters[1].defaultArgument.empty())) {
      call.isImplicitConversion = true;
    }
    return call;
  }
  if (isFree) {
    call.expression = function.callee + "(@all)";
  } else if (function.kind == Function::Kind::StaticMethod) {
    call.expression = fmt::format("{}::{}(@all)", owner, function.callee);
  } else {
    call.receiver = receiverOf(builder, function);
    call.expression = fmt::format("@self.{}(@all)", function.callee);
    call.isVirtualCall = function.isVirtual && !function.isFinal && !function.parent->isFinal;
  }
  if (function.callee.find("basic_string") != std::string::npos)
    call.includes = {"cxxtract/text.h"};
  call.exactExpression = exactCall(builder, function, owner);
  if (const auto& needed = function.precondition) {
    for (std::string* expression : {&call.expression, &call.exactExpression}) {
      *expression = fmt::format("(cxxtract::require({}, \"{}\"), {})", needed->condition,
                                needed->failure, *expression);
    }
    call.includes.insert("cxxtract/standard/preconditions.h");
  }
  return call;
}

void addCall(PlanBuilder& builder, MemberScope& scope, Operation call) {
  const Function& function = *call.function;
  const Type& result = *call.result;
  const bool isSubscript = function.operatorSymbol == "[]";
  if (setsOptionOfHandle(function, builder.inputs.rules.of(&function)).value) {
    const size_t values = call.parameters.size();
    call.parameterAnnotations[values] = {at::Kept{.by = {call.receiver != nullptr ? kReceiver : 0},
                                                  .slot = function.qualifiedName,
                                                  .key = static_cast<int>(values) - 1}};
  }
  if (!result.is(Type::Kind::Reference) || result.inner->isConst) {
    scope.add(std::move(call));
    return;
  }
  std::optional<Operation> setter;
  if (isSubscript && !result.inner->is(Type::Kind::Array)) {
    setter = call;
    setter->name = "set";
    setter->isPartOfDeclaration = true;
    setter->parameters.push_back(
        {.name = "value", .type = builder.types.constReferenceTo(result.inner)});
    setter->result = builder.types.voidType();
    std::string indexes;
    for (size_t i = 0; i < call.parameters.size(); ++i) {
      indexes += fmt::format("{}@{}", i == 0 ? "" : ", ", i);
    }
    setter->expression =
        fmt::format("{} = @{}", replaced(call.expression, "@all", indexes), call.parameters.size());
    setter->exactExpression.clear();
  }
  const auto crossing = crossingOf(builder, result, {.role = TypeUse::Role::Result});
  const bool hasTwin = hasConstTwin(function);
  if (crossing && crossing->sort == Sort::Reference && (isSubscript || hasTwin)) {
    Operation value = call;
    value.result = builder.types.constReferenceTo(result.inner);
    scope.add(std::move(value));
    call.name += "Ref";
    call.naming = Operation::Naming::Invented;
    call.isPartOfDeclaration = true;
  }
  scope.add(std::move(call));
  if (setter) scope.add(std::move(*setter));
}

void addFunction(PlanBuilder& builder, MemberScopes& scopes, const Function& function) {
  if (isNeedlessMove(function)) return;
  if (function.kind == Function::Kind::Constructor && function.parent->isAbstract) {
    if (function.isImplicit) return;
    builder.report.entryOf(function, ReportKind::Constructor).skip =
        builder.inputs.rules.skipOf(function).value_or(
            Skip{SkipReason::AbstractClass, "Only a subclass can be made."});
  } else if (!function.operatorSymbol.empty() || function.kind == Function::Kind::Conversion ||
             !isJavaIdentifier(replaced(function.name, "$", "") + '_')) {
    addOperator(builder, scopes, function);
  } else {
    addCall(builder, scopes.around(function), callOf(builder, function));
  }
}

void addAggregateConstructors(PlanBuilder& builder, MemberScope& scope) {
  const Record& record = *scope.record;
  if (!record.isComplete || !record.isAggregate) return;
  Operation create{.naming = Operation::Naming::Optional,
                   .name = "create",
                   .declaration = &record,
                   .label = record.qualifiedName + "::create",
                   .result = record.type};
  if (builder.inputs.isC()) {
    create.kind = Operation::Kind::Allocate;
    scope.add(create);
  }
  if (record.isUnion || !record.bases.empty() || record.fields.empty()) return;
  bool isAssignable = true;
  for (const Field* field : record.fields) {
    const Type& type = *field->type;
    if (field->isInAnonymousMember || type.is(Type::Kind::Array) ||
        builder.inputs.rules.skipOf(*field))
      return;
    create.parameters.push_back({.name = field->name,
                                 .type = type.unqualified,
                                 .typedefName = field->typedefName,
                                 .callbackParameterNames = field->callbackParameterNames});
    isAssignable = isAssignable && !type.isConst;
  }
  const std::string spelling = builder.types.simpleSpelling(*record.type);
  create.kind = Operation::Kind::Construct;
  create.expression =
      builder.inputs.isC() ? fmt::format("({}){{@all}}", spelling) : spelling + "{@all}";
  create.fillsFields = builder.inputs.isC() && isAssignable;
  scope.add(std::move(create));
}

}  // namespace cxxtract
