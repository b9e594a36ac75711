#include "extractor/selection/instantiations.h"

#include <clang/Sema/TemplateDeduction.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "model/text.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

/// A request's failure, before the request's text is put in front.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse(const ClangError& error) {
  std::string text = error.message;
  for (const std::string& note : error.notes) text += "\n  " + note;
  throw Refusal(text);
}

/// Splits `NAME=rest`; the name is empty when there is none.
std::pair<std::string, llvm::StringRef> splitName(llvm::StringRef request) {
  const auto [name, rest] = request.split('=');
  if (rest.empty() || name.find_first_of(":<(") != llvm::StringRef::npos ||
      name.trim().starts_with("operator")) {
    return {"", request.trim()};
  }
  return {name.trim().str(), rest.trim()};
}

bool isName(llvm::StringRef text) {
  return !llvm::isDigit(text.front()) && llvm::json::isUTF8(text) && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c);
  });
}

/// Where the parenthesis opens that ends the text.
size_t argumentListStart(llvm::StringRef text) {
  if (!text.ends_with(")")) return llvm::StringRef::npos;
  int depth = 0;
  for (size_t i = text.size(); i-- > 0;) {
    if (text[i] == ')') ++depth;
    if (text[i] == '(' && --depth == 0) return i;
  }
  return llvm::StringRef::npos;
}

/// The name inside `&name`.
clang::Expr* operandOf(clang::Expr* address) {
  const auto* unary = llvm::dyn_cast_or_null<clang::UnaryOperator>(address);
  return unary != nullptr ? unary->getSubExpr() : nullptr;
}

const clang::CXXRecordDecl* namingClassOf(const clang::Expr* name) {
  if (const auto* overloads = llvm::dyn_cast_or_null<clang::OverloadExpr>(name)) {
    return overloads->getNamingClass();
  }
  const auto* single = llvm::dyn_cast_or_null<clang::DeclRefExpr>(name);
  return single != nullptr ? dyn_cast<clang::CXXRecordDecl>(single->getDecl()->getDeclContext())
                           : nullptr;
}

/// The name that Clang did not know, which its message has first in quotes; or nothing.
std::string unknownNameIn(llvm::StringRef message) {
  const auto [before, rest] = message.split('\'');
  const bool isUnknown = before.ends_with(" named ") ||
                         before.ends_with("undeclared identifier ") ||
                         before.ends_with("unknown type name ");
  return isUnknown ? rest.split('\'').first.str() : "";
}

/// " Did you mean 'ns::Box'?", for a name that is misspelt or lacks its scope.
std::string suggestionFor(const std::string& unknown, DeclarationTable& table) {
  if (unknown.empty()) return "";
  std::vector<std::string> names;
  std::map<std::string, std::string> qualified;
  const auto add = [&](const std::string& name, const std::string& whole) {
    if (qualified.try_emplace(name, whole).second) names.push_back(name);
  };
  for (const TemplateOffer& offer : table.templates()) {
    add(offer.decl->getNameAsString(), table.speller().display.qualifiedName(*offer.decl));
  }
  const auto addAll = [&](const auto& declarations) {
    for (const Declaration& each : declarations) {
      if (each.origin != Origin::Own) continue;
      add(each.name, each.qualifiedName);
      if (!each.namespaces.empty()) add(each.namespaces.back(), llvm::join(each.namespaces, "::"));
    }
  };
  addAll(table.api().aliases);
  addAll(table.api().records);
  addAll(table.api().enums);
  addAll(table.api().functions);
  if (suggestion(unknown, names).empty()) return "";
  const std::string& nearest = *std::ranges::min_element(
      names, {}, [&](const std::string& name) { return editDistance(unknown, name); });
  return fmt::format("\nDid you mean '{}'?", qualified.at(nearest));
}

}  // namespace

void Instantiations::instantiate(const std::string& request) try {
  const auto [name, text] = splitName(request);
  if (!name.empty() && !isName(name)) {
    throw Refusal(
        fmt::format("'{}' is no name; before = goes one word, as in IntBox=Box<int>", name));
  }
  if (!macros_.isHarmless(text.str())) {
    throw Refusal("it uses a macro that depends on its place in the source, or is too large");
  }
  std::vector<Function*> functions;
  if (const size_t open = argumentListStart(text); open != llvm::StringRef::npos) {
    functions = requestCall(text.take_front(open).trim().str(), text.substr(open).str());
  } else if (const QualType type = snippets_.type(snippets_.expand(text.str())); !type.isNull()) {
    requestType(type, name);
  } else {
    functions = requestByName(text.str(), name);
  }
  for (Function* function : functions) {
    function->isRequested = true;
    function->requestedName = name;
    function->origin = Origin::Own;
  }
} catch (const Refusal& refusal) {
  throw UserError(fmt::format(
      "--instantiate '{}' failed: {}{}\nIt takes a type (Box<int>), a function (Node::as<Point>), "
      "or "
      "a function or macro with argument types (dot(vec3,vec3)), by their qualified names.",
      request, refusal.what(), suggestionFor(unknownNameIn(refusal.what()), table_)));
}

void Instantiations::requestType(QualType type, const std::string& name) {
  if (const auto* use = type->getAs<clang::TemplateSpecializationType>()) {
    table_.markUsed(*use->getTemplateName().getAsTemplateDecl());
  }
  if (!type->isRecordType())
    throw Refusal("it is " + speller_.display.type(type) + ", not a class");
  const auto error = unit_.attempt(
      [&] { sema_.RequireCompleteType(unit_.end(), type, clang::diag::err_incomplete_type); });
  if (error) refuse(*error);
  Record& record = table_.recordOf(*type->getAsRecordDecl());
  record.isRequested = true;
  if (!name.empty()) record.requestedName = name;
  if (record.origin == Origin::Foreign) record.origin = Origin::Own;
  selection_.require(*record.type);
}

std::vector<Function*> Instantiations::requestCall(const std::string& callee,
                                                   const std::string& arguments) {
  const QualType signature = snippets_.type(snippets_.expand("void" + arguments));
  if (signature.isNull()) refuse(snippets_.error());
  const auto* prototype = signature->getAs<clang::FunctionProtoType>();
  std::vector<QualType> operands;
  if (prototype != nullptr) operands = prototype->getParamTypes();
  for (const QualType operand : operands) selection_.require(*table_.typeOf(operand));
  const clang::IdentifierInfo& identifier = context_.Idents.get(callee);
  if (const auto* macro = unit_.preprocessor().getMacroInfo(&identifier);
      macro != nullptr && macro->isFunctionLike()) {
    Function* function = macros_.request(identifier, operands);
    if (function == nullptr) refuse(snippets_.error());
    return {function};
  }

  const std::string call = callee + "(" + Snippets::operandList(operands.size()) + ")";
  std::vector<clang::FunctionDecl*> found;
  const auto* owner =
      namingClassOf(operandOf(snippets_.expression(snippets_.expand("&" + callee))));
  if (owner == nullptr) {
    found.push_back(calledBy(snippets_.expression(snippets_.expand(call), operands)));
  } else {
    const QualType self = context_.getCanonicalTagType(owner);
    selection_.require(*table_.typeOf(self));
    for (const QualType receiver : {self.withConst(), self}) {
      std::vector<QualType> all = operands;
      all.push_back(context_.getLValueReferenceType(receiver));
      const std::string text = Snippets::operandList(1, operands.size()) + "." + call;
      found.push_back(calledBy(snippets_.expression(snippets_.expand(text), all)));
    }
  }
  std::erase(found, nullptr);
  if (found.empty()) refuse(snippets_.error());
  std::vector<Function*> functions;
  for (clang::FunctionDecl* each : found) functions.push_back(requestFunction(*each));
  return functions;
}

std::vector<Function*> Instantiations::requestByName(const std::string& text,
                                                     const std::string& name) {
  const ClangError asType = snippets_.error();
  clang::Expr* named = operandOf(snippets_.expression(snippets_.expand("&" + text)));
  if (named == nullptr) {
    // It may have been meant as either; the attempt that got further has more to say.
    refuse(asType.notes.size() > snippets_.error().notes.size() ? asType : snippets_.error());
  }
  if (auto* single = dyn_cast<clang::DeclRefExpr>(named)) {
    if (auto* function = single->getDecl()->getAsFunction()) return {requestFunction(*function)};
    auto* decl = dyn_cast<clang::VarDecl>(single->getDecl());
    Variable* variable =
        decl != nullptr ? declarations_.variables().import(*decl, table_.siteOf(*decl)) : nullptr;
    if (variable == nullptr) throw Refusal("it is not a variable that compiles");
    if (!name.empty()) variable->name = name;
    variable->origin = Origin::Own;
    selection_.require(*variable);
    return {};
  }
  auto* overloads = dyn_cast<clang::OverloadExpr>(named);
  if (overloads == nullptr) throw Refusal("it names no type, function or variable");
  std::vector<Function*> functions;
  for (clang::NamedDecl* candidate : overloads->decls()) {
    auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(candidate->getUnderlyingDecl());
    if (pattern == nullptr || pattern->getAccess() == clang::AS_private) continue;
    clang::TemplateArgumentListInfo arguments;
    overloads->copyTemplateArgumentsInto(arguments);
    clang::FunctionDecl* function = templates_.substitute(*pattern, arguments);
    if (function != nullptr && !function->isDeleted())
      functions.push_back(requestFunction(*function));
  }
  if (functions.empty()) refuseArguments(*overloads);
  return functions;
}

void Instantiations::refuseArguments(clang::OverloadExpr& overloads) {
  const auto error = unit_.attempt([&] {
    clang::TemplateSpecCandidateSet failures(unit_.end());
    sema_.ResolveSingleFunctionTemplateSpecialization(&overloads, /*Complain=*/false, nullptr,
                                                      &failures);
    sema_.Diag(unit_.end(), clang::diag::err_ovl_no_viable_function_in_call) << overloads.getName();
    failures.NoteCandidates(sema_, unit_.end());
  });
  refuse(error.value());
}

Function* Instantiations::requestFunction(clang::FunctionDecl& decl) {
  const auto error = unit_.attempt([&] {
    if (decl.isImplicitlyInstantiable()) {
      sema_.InstantiateFunctionDefinition(unit_.end(), &decl, /*Recursive=*/true);
    }
  });
  if (error) refuse(*error);
  const Site site = table_.siteOf(decl);
  if (site.parent != nullptr && site.parent->origin == Origin::Foreign) {
    site.parent->origin = Origin::Own;
  }
  Function* function = declarations_.functions().import(decl, site);
  if (function == nullptr) throw Refusal("it is not a function that a program can call");
  return function;
}

}  // namespace cxxtract
