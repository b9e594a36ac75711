#include "mapping/callbacks/inner_members.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "mapping/bind/forwarding.h"
#include "mapping/bind/methods.h"
#include "mapping/callbacks/upcalls.h"
#include "mapping/forms/plan_builder.h"
#include "mapping/inputs/identifiers.h"
#include "mapping/operations/data_members.h"
#include "mapping/operations/functions.h"

namespace cxxtract {
namespace {

std::string qualifiedCallee(const PlanBuilder& builder, const Function& function) {
  return fmt::format("{}::{}", builder.types.simpleSpelling(*function.parent->type),
                     function.callee);
}

/// With type arguments, which alone may tell a bytes twin.
std::string signatureKeyOf(const Form& form) {
  std::string key = form.result.java.qualified();
  for (const JavaType& type : form.javaParameters()) key += ';' + type.qualified();
  return key;
}

/// C++ lets a private virtual method be overridden but not called. To the linker it is a function
/// that takes the object first.
std::string offerPrivateAlias(PlanBuilder& builder, const Operation& call) {
  std::vector<std::string> parameters = declaredParameters(builder, call);
  parameters.insert(
      parameters.begin(),
      fmt::format("const {}&", builder.types.simpleSpelling(*call.function->parent->type)));
  return offerDeclaration(
      builder, "private",
      fmt::format(R"({} @name({}) __asm__("{}");)", builder.types.simpleSpelling(*call.result),
                  fmt::join(parameters, ", "), call.function->symbol));
}

}  // namespace

std::string fallbackCall(PlanBuilder& builder, const Operation& call,
                         std::vector<std::string>& needs) {
  const Function& function = *call.function;
  std::vector<std::string> arguments = passedArguments(builder, call);
  if (function.access == Access::Private) {
    needs.push_back(offerPrivateAlias(builder, call));
    arguments.insert(arguments.begin(), "*this");
    return fmt::format("{}({})", needs.back(), fmt::join(arguments, ", "));
  }
  const bool isRvalue = function.refQualifier == Function::RefQualifier::Rvalue;
  return fmt::format("{}{}({})", isRvalue ? "cxxtract::rvalue(*this)." : "this->",
                     qualifiedCallee(builder, function), fmt::join(arguments, ", "));
}

/// `member` is the code of a member of a derived class, named `cxxtract_member`.
void InnerMembers::reachThrough(const Record& home, const std::string& member,
                                Operation& operation) {
  const std::string accessor =
      offerDeclaration(*builder_, "inside",
                       fmt::format("struct @name : {} {{\n  {}\n}};",
                                   builder_->types.simpleSpelling(*home.type), member),
                       {}, {"cxxtract/subclass.h"});
  operation.needs.push_back(accessor);
  operation.expression =
      replaced(operation.expression, "@member",
               fmt::format("cxxtract::inside<{}>(@self).cxxtract_member", accessor));
}

Operation InnerMembers::accessed(const Record& home, const Function& function) {
  Operation call = callOf(*builder_, function);
  const bool isConst = function.isConst || function.kind == Function::Kind::StaticMethod;
  const Type* object = isConst ? builder_->types.constOf(home.type) : home.type;
  call.receiver = function.refQualifier == Function::RefQualifier::Rvalue
                      ? builder_->types.rvalueReferenceTo(object)
                      : builder_->types.referenceTo(object);
  call.reportKind.reset();
  call.exactExpression.clear();
  call.isVirtualCall = false;
  call.label = function.qualifiedName + "::inherited";
  if (!function.operatorSymbol.empty() || function.kind == Function::Kind::Conversion) {
    call.name = function.operatorSymbol == "()" ? "invoke" : identifierFrom(function.name);
  }
  if (function.access == Access::Public) {
    call.expression = fmt::format("@self.{}(@all)", qualifiedCallee(*builder_, function));
  } else if (function.access == Access::Private) {
    call.needs = {offerPrivateAlias(*builder_, call)};
    call.expression = call.needs[0] + (call.parameters.empty() ? "(@self)" : "(@self, @all)");
  } else {
    call.expression = "@member(@all)";
    const std::string body =
        fmt::format("this->{}(CXXTRACT_PASS(a)...)", qualifiedCallee(*builder_, function));
    reachThrough(
        home,
        fmt::format("template <class... A>\n  {} cxxtract_member(A&&... a){} {{ return {}; }}",
                    builder_->types.simpleSpelling(*function.result), isConst ? " const" : "",
                    body),
        call);
  }
  return call;
}

const OperationPtr& InnerMembers::directCall(const Record& home, const Function& function) {
  OperationPtr& known = homes_[&home].calls[&function];
  if (!known) known = std::make_shared<const Operation>(accessed(home, function));
  return known;
}

const std::vector<Group>& InnerMembers::protectedGroups(const Record& home) {
  std::optional<MemberScope>& known = homes_[&home].protectedScope;
  if (known) return known->groups;
  MemberScope& scope = known.emplace(MemberScope{.record = &home});
  for (const Field* field : home.fields) {
    if (field->access != Access::Protected) continue;
    MemberScope accessors{.record = &home};
    addField(*builder_, accessors, *field, "@member()");
    for (const OperationPtr& accessor : accessors.operations) {
      Operation operation = *accessor;
      operation.reportKind.reset();
      reachThrough(
          home,
          fmt::format("auto cxxtract_member() -> decltype((this->{0})) {{ return this->{0}; }}",
                      field->name),
          operation);
      scope.add(std::move(operation));
    }
  }
  for (const Function* function : home.functions) {
    const bool isMethod =
        function->kind == Function::Kind::Method || function->kind == Function::Kind::StaticMethod;
    if (function->access == Access::Protected && isMethod && !function->isVirtual &&
        isJavaIdentifier(function->name + '_') && !function->isTried) {
      scope.operations.push_back(directCall(home, *function));
    }
  }
  groupForms(*builder_, scope);
  return scope.groups;
}

const JavaMethod* InnerMembers::bind(const Record& record, const Form& form) {
  Home& home = homes_[&record];
  const std::string key = signatureKeyOf(form);
  const auto [entry, isNew] = home.methods.try_emplace({form.operation.get(), key});
  std::optional<JavaMethod>& method = entry->second;
  if (isNew) {
    const JavaClassName name = builder_->names.of(record).nested("Inner$");
    // No two methods of a hierarchy may share a name, or one would override the other.
    const std::string unique =
        shortHash(record.qualifiedName + form.operation->declaration->signature + key);
    method = bindForms(*builder_, {form}, fmt::format("{}${}", form.operation->name, unique),
                       {.name = name});
    if (method && home.type == nullptr) {
      home.type = &addInternalClass(*builder_, name, "what only subclasses may call");
      home.type->annotations = {at::MembersOf{builder_->names.of(record)}};
    }
    if (method) home.type->methods.emplace_back(*method).doc = {};
  }
  return method ? &*method : nullptr;
}

std::optional<JavaClassName> InnerMembers::interfaceOf(const Record& home) const {
  const auto found = homes_.find(&home);
  if (found == homes_.end() || found->second.type == nullptr) return std::nullopt;
  return found->second.type->name;
}

}  // namespace cxxtract
