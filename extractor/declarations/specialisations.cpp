// Which of a function template's arguments a call has to write out.
#include <llvm/ADT/SmallBitVector.h>

#include "extractor/declarations/function_importer.h"

namespace cxxtract {

using llvm::dyn_cast;

bool hasDefault(const clang::NamedDecl* templateParameter) {
  if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(templateParameter)) {
    return type->hasDefaultArgument();
  }
  if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(templateParameter)) {
    return value->hasDefaultArgument();
  }
  return llvm::cast<clang::TemplateTemplateParmDecl>(templateParameter)->hasDefaultArgument();
}

/// How many leading arguments a call must write out to select this specialisation.
size_t FunctionImporter::countExplicitArguments(const clang::FunctionDecl& decl) const {
  if (llvm::isa<clang::CXXConversionDecl>(decl)) return 0;
  const clang::FunctionTemplateDecl& pattern = *decl.getPrimaryTemplate();
  llvm::SmallBitVector deduced;
  clang::Sema::MarkDeducedTemplateParameters(context_, &pattern, deduced);
  const auto arguments = decl.getTemplateSpecializationArgs()->asArray();
  size_t count = std::min(arguments.size(), argumentsGiven_.lookup_or(&decl, arguments.size()));
  for (; count > 0; --count) {
    const clang::TemplateArgument& last = arguments[count - 1];
    const clang::NamedDecl* parameter = pattern.getTemplateParameters()->getParam(count - 1);
    const bool isEmptyPack =
        last.getKind() == clang::TemplateArgument::Pack && last.pack_size() == 0;
    // A parameter with a default and no name is there for SFINAE.
    const bool isImplied =
        hasDefault(parameter) &&
        (parameter->getIdentifier() == nullptr || isDefaultArgument(pattern, arguments, count - 1));
    if (!deduced[count - 1] && !isEmptyPack && !isImplied) break;
  }
  return count;
}

void FunctionImporter::describeSpecialisation(Function& out, const clang::FunctionDecl& decl) {
  const auto arguments = decl.getTemplateSpecializationArgs()->asArray();
  const size_t count = countExplicitArguments(decl);
  table_.markUsed(*decl.getPrimaryTemplate());
  out.templateArguments = table_.argumentsOf(*decl.getPrimaryTemplate(), arguments);
  out.isDeduced = count == 0;
  if (out.isDeduced) return;
  // A default that is computed from the other arguments is no part of the name.
  const auto parameters = decl.getPrimaryTemplate()->getTemplateParameters()->asArray();
  for (size_t i = 0; i < parameters.size() && !parameters[i]->isTemplateParameterPack(); ++i) {
    if (i >= count) out.templateArguments[i].isDefault = hasDefault(parameters[i]);
  }
  out.callee += (decl.isOverloadedOperator() ? " " : "") +
                speller_.code.arguments(arguments.take_front(count));
  out.signature = speller_.signatureOf(
      decl, out.qualifiedName + speller_.display.arguments(arguments.take_front(count)));
}

Function* FunctionImporter::importInferred(clang::FunctionDecl* specialisation, const Site& site) {
  Function* function = importGuess(specialisation, site);
  if (function == nullptr) return nullptr;
  function->isInferred = true;
  // Its name has only what a call spells out: `convert<int>(text)` is `convert_int`.
  const size_t count = countExplicitArguments(*specialisation);
  for (size_t i = count; count > 0 && i < function->templateArguments.size(); ++i) {
    function->templateArguments[i].isDefault = true;
  }
  return function;
}

}  // namespace cxxtract
