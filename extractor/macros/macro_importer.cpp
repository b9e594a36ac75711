#include "extractor/macros/macro_importer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "extractor/declarations/constants.h"
#include "extractor/declarations/parameters.h"
#include "extractor/macros/macro_arithmetic.h"
#include "extractor/macros/macro_lists.h"
#include "extractor/spelling/comments.h"
#include "model/run/focus.h"

namespace cxxtract {
namespace {

using clang::QualType;

Skip notAnExpression(const std::string& why) {
  return {.reason = SkipReason::NotAnExpression,
          .detail = "It has no value that Java could use (" + validUtf8(why) +
                    "). Use it in an inline function of a header of yours, and bind that."};
}

std::string callOf(const clang::IdentifierInfo& name, size_t count) {
  return name.getName().str() + "(" + Snippets::operandList(count) + ")";
}

}  // namespace

Function* MacroImporter::request(const clang::IdentifierInfo& name,
                                 llvm::ArrayRef<QualType> parameters) {
  requested_.insert(&name);
  return importCallMacro(name, parameters);
}

void MacroImporter::importTheRest() {
  clang::Preprocessor& preprocessor = unit_.preprocessor();
  std::map<clang::SourceLocation, const clang::IdentifierInfo*> inOrder;
  for (const auto& [name, state] : preprocessor.macros()) {
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(name);
    if (macro == nullptr || !table_.own().contains(macro->getDefinitionLoc())) continue;
    const auto isOne = [&](const clang::Token& token) {
      return preprocessor.getSpelling(token) == "1";
    };
    const bool isGuard = macro->isUsedForHeaderGuard() && llvm::all_of(macro->tokens(), isOne);
    if (!isGuard && !isIdentity(*name, *macro) && !requested_.contains(name)) {
      inOrder[macro->getDefinitionLoc()] = name;
    }
  }
  for (const auto& [location, name] : inOrder) {
    if (std::optional<Skip> skip = importMacro(*name)) {
      Leftover& leftover =
          table_.api().leftovers.emplace_back(describeMacro(*name), ReportKind::Macro);
      leftover.skip = std::move(skip);
    }
  }
}

Declaration MacroImporter::describeMacro(const clang::IdentifierInfo& name) {
  const clang::MacroInfo& macro = *unit_.preprocessor().getMacroInfo(&name);
  Declaration out;
  out.name = out.qualifiedName = name.getName();
  out.signature = "#define " + out.name;
  if (macro.isFunctionLike()) {
    std::vector<std::string> names;
    for (const auto* parameter : macro.params()) names.push_back(parameter->getName().str());
    out.signature += fmt::format("({})", fmt::join(names, ", "));
  }
  out.position = table_.positionOf(macro.getDefinitionLoc());
  out.comment = commentOfMacro(context_, {macro.getDefinitionLoc(), macro.getDefinitionEndLoc()});
  return out;
}

std::optional<Skip> MacroImporter::importMacro(const clang::IdentifierInfo& name) {
  const clang::MacroInfo& macro = *unit_.preprocessor().getMacroInfo(&name);
  focusOn(name.getName(), table_.positionOf(macro.getDefinitionLoc()));
  if (macro.tokens_empty()) return notAnExpression("it expands to nothing");
  if (!macroCheck_.isHarmless(name)) {
    return notAnExpression("it depends on its place in the source, or is too large to expand");
  }
  if (macro.isObjectLike()) return importValueMacro(name);
  if (llvm::any_of(context_.getTranslationUnitDecl()->lookup(&name),
                   llvm::IsaPred<clang::FunctionDecl>)) {
    return Skip{.reason = SkipReason::Duplicate, .detail = "Call the function of the same name."};
  }
  const size_t count = macro.getNumParams();
  const Tokens expansion = macro.isVariadic() ? Tokens() : snippets_.expand(callOf(name, count));
  auto parameters =
      macro.isVariadic() ? std::nullopt : parameterTypesFromUse(snippets_, expansion, count);
  if (!parameters || !inferNumbers(snippets_, context_, expansion, *parameters)) {
    return Skip{.reason = SkipReason::UntypedMacro,
                .detail = "Its arguments have no evident types. Give them with --instantiate '" +
                          name.getName().str() + "(TYPES)'."};
  }
  if (importCallMacro(name, *parameters) != nullptr) return std::nullopt;
  return notAnExpression(snippets_.error().message);
}

std::optional<Skip> MacroImporter::importValueMacro(const clang::IdentifierInfo& name) {
  const Tokens expansion = snippets_.expand(name.getName().str());
  if (!expansion.empty() && expansion.front().is(clang::tok::l_brace)) {
    return importListMacro(name, expansion);
  }
  const clang::Expr* value = snippets_.expression(expansion, {}, Snippets::Use::Evaluated);
  if (value == nullptr) return notAnExpression(snippets_.error().message);
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(value->IgnoreParens());
  if (auto* target = reference != nullptr ? reference->getDecl()->getAsFunction() : nullptr;
      target != nullptr && !target->isCXXClassMember() && !value->hasPlaceholderType()) {
    Function& function = table_.api().functions.emplace_back();
    functions_.describe(function, *target, {.decl = target});
    static_cast<Declaration&>(function) = describeMacro(name);
    function.signature = speller_.signatureOf(*target, function.name);
    return std::nullopt;
  }
  QualType type = value->getType().getUnqualifiedType();
  if (type->isVoidType() || type->isPlaceholderType() || type->isFunctionType()) {
    return notAnExpression("it is a statement or a function's name");
  }
  Variable& variable = table_.api().variables.emplace_back(describeMacro(name));
  variable.kind = Variable::Kind::Macro;
  variable.expression = "(" + variable.name + ")";
  unit_.attempt([&] { variable.constant = constantOf(context_, *value, type); });
  if (llvm::isa<clang::StringLiteral>(value->IgnoreParens())) {
    type = context_.getPointerType(context_.getBaseElementType(value->getType()).withConst());
  }
  variable.type = table_.typeOf(type);
  variable.typedefName = typedefNameOf(type);
  return std::nullopt;
}

std::optional<Skip> MacroImporter::importListMacro(const clang::IdentifierInfo& name,
                                                   const Tokens& list) {
  const QualType type = arrayTypeOfList(snippets_, context_, list);
  if (type.isNull()) return notAnExpression("its braces do not hold constants of one kind");
  Variable& variable = table_.api().variables.emplace_back(describeMacro(name));
  variable.kind = Variable::Kind::Macro;
  variable.type = table_.typeOf(type);
  variable.expression = fmt::format("(*__extension__({{ static {} = {}; &cxxtract_list; }}))",
                                    speller_.code.type(type, "cxxtract_list"), variable.name);
  return std::nullopt;
}

Function* MacroImporter::importCallMacro(const clang::IdentifierInfo& name,
                                         llvm::ArrayRef<QualType> parameters) {
  std::vector<QualType> variables;
  for (const QualType type : parameters) {
    variables.push_back(context_.getLValueReferenceType(type.getNonReferenceType()));
  }
  const clang::Expr* call = snippets_.expression(snippets_.expand(callOf(name, parameters.size())),
                                                 variables, Snippets::Use::Evaluated);
  if (call == nullptr || call->hasPlaceholderType()) return nullptr;
  // By value: an lvalue result might be one of the arguments.
  const QualType result = context_.getAdjustedParameterType(call->getType()).getUnqualifiedType();
  const auto names = unit_.preprocessor().getMacroInfo(&name)->params();
  Function& function = table_.api().functions.emplace_back(describeMacro(name));
  function.kind = Function::Kind::Macro;
  function.callee = function.name;
  function.hasBody = true;
  function.result = table_.typeOf(result);
  function.resultTypedefName = typedefNameOf(result);
  std::vector<std::string> written;
  for (const auto& [index, type] : llvm::enumerate(parameters)) {
    const bool isNamed = index < names.size() && !names[index]->isStr("__VA_ARGS__");
    function.parameters.push_back({.name = isNamed ? names[index]->getName().str() : "",
                                   .type = table_.typeOf(type),
                                   .typedefName = typedefNameOf(type)});
    written.push_back(speller_.asWritten(type, function.parameters.back().name));
  }
  function.signature =
      speller_.asWritten(result, fmt::format("{}({})", function.name, fmt::join(written, ", ")));
  return &function;
}

}  // namespace cxxtract
