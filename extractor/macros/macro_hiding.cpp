#include "extractor/macros/macro_hiding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "extractor/macros/macro_analysis.h"

namespace cxxtract {
namespace {

/// Other code leaves names such as MAX_SIZE to macros, and those such as _GNU_SOURCE configure it.
bool isLeftToMacros(llvm::StringRef name) {
  const auto areCapitals = [](char a, char b) { return llvm::isUpper(a) && llvm::isUpper(b); };
  return name.starts_with('_') || std::ranges::adjacent_find(name, areCapitals) != name.end();
}

std::string operandName(size_t index) { return fmt::format("cxxtract_{}", index); }

std::string spell(const clang::Preprocessor& preprocessor, const Tokens& tokens) {
  std::vector<std::string> words;
  for (const clang::Token& token : tokens) {
    const std::optional<size_t> operand = Snippets::operandIndex(token);
    words.push_back(operand ? operandName(*operand) : preprocessor.getSpelling(token));
  }
  return llvm::join(words, " ");
}

/// How a stub uses a macro that is bound.
struct MacroUse {
  std::string* code;  // which names the macro
  std::string name;
  std::optional<size_t> arity;

  [[nodiscard]] std::string text() const {
    return arity ? name + "(" + Snippets::operandList(*arity) + ")" : name;
  }

  /// Makes the code use another macro with this expansion, and gives that one's definition.
  [[nodiscard]] std::string replace(const std::string& expansion) const {
    if (!arity) {
      *code = fmt::format("(cxxtract_macro_{})", name);
      return fmt::format("#define cxxtract_macro_{} {}\n", name, expansion);
    }
    std::vector<std::string> operands;
    while (operands.size() < *arity) operands.push_back(operandName(operands.size()));
    *code = fmt::format("cxxtract_macro{}_{}", *arity, name);
    return fmt::format("#define {}({}) {}\n", *code, fmt::join(operands, ", "), expansion);
  }
};

std::vector<MacroUse> macroUses(Api& api) {
  std::vector<MacroUse> uses;
  for (Variable& variable : api.variables) {
    if (variable.kind != Variable::Kind::Macro) continue;
    uses.push_back({&variable.expression, variable.name, std::nullopt});
  }
  for (Function& function : api.functions) {
    if (function.kind != Function::Kind::Macro) continue;
    uses.push_back({&function.callee, function.name, function.parameters.size()});
  }
  return uses;
}

/// Those such as `min`, `value` and `T`, but for the platform's, on which its other headers rely.
std::set<std::string> intrusiveMacros(const TranslationUnit& unit, const OwnHeaders& own) {
  const clang::Preprocessor& preprocessor = unit.preprocessor();
  std::set<std::string> names;
  for (const auto& [name, state] : preprocessor.macros()) {
    if (!name->hasMacroDefinition() || isLeftToMacros(name->getName())) continue;
    bool isPlatforms = false;
    for (const auto* step = preprocessor.getLocalMacroDirectiveHistory(name); step != nullptr;
         step = step->getPrevious()) {
      isPlatforms |= llvm::isa<clang::DefMacroDirective>(step) &&
                     (own.isPlatform(step->getLocation()) ||
                      unit.sources().isWrittenInBuiltinFile(step->getLocation()));
    }
    if (!isPlatforms) names.insert(name->getName().str());
  }
  return names;
}

std::vector<std::string> shadowingMacros(clang::Preprocessor& preprocessor, const Api& api,
                                         DeclarationImporter& declarations) {
  std::set<std::string> shadowing;
  const auto checkName = [&](const std::string& word) {
    const clang::IdentifierInfo& name = *preprocessor.getIdentifierInfo(word);
    const clang::MacroInfo* macro = preprocessor.getMacroInfo(&name);
    if (macro != nullptr && !isIdentity(name, *macro)) shadowing.insert(word);
  };
  const auto check = [&](const Declaration& declaration) {
    checkName(declaration.name);
    std::ranges::for_each(declaration.namespaces, checkName);
  };
  std::ranges::for_each(api.records, check);
  std::ranges::for_each(api.enums, check);
  std::ranges::for_each(api.fields, check);
  for (const Function* function : declarations.functions().imported()) {
    check(*function);
    for (const Parameter& parameter : function->parameters) checkName(parameter.name);
  }
  for (const Variable* variable : declarations.variables().imported()) check(*variable);
  return {shadowing.begin(), shadowing.end()};
}

}  // namespace

void hideMacros(DeclarationTable& table, DeclarationImporter& declarations, Snippets& snippets) {
  TranslationUnit& unit = table.unit();
  Api& api = table.api();
  const auto expansionOf = [&](const MacroUse& use) {
    return spell(unit.preprocessor(), snippets.expand(use.text()));
  };
  const auto undefine = [](const auto& names) {
    std::string text;
    for (const std::string& name : names) text += "#undef " + name + "\n";
    return text;
  };
  const std::vector<MacroUse> uses = macroUses(api);
  std::vector<std::string> expansions(uses.size());
  std::ranges::transform(uses, expansions.begin(), expansionOf);

  std::string& epilogue = api.compilation.epilogue;
  epilogue += undefine(intrusiveMacros(unit, table.own()));
  unit.append(epilogue);
  api.shadowingMacros = shadowingMacros(unit.preprocessor(), api, declarations);
  unit.append(undefine(api.shadowingMacros));

  std::set<std::string> definitions;
  for (const auto& [use, expansion] : llvm::zip(uses, expansions)) {
    if (expansionOf(use) != expansion) definitions.insert(use.replace(expansion));
  }
  epilogue += llvm::join(definitions, "");
}

}  // namespace cxxtract
