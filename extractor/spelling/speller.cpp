#include "extractor/spelling/speller.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cxxtract {

using llvm::dyn_cast;
using llvm::isa;

Speller::Speller(clang::ASTContext& context)
    : namespaces(*context.getTranslationUnitDecl()),
      code(context, namespaces, TypePrinter::Reader::Compiler),
      display(context, namespaces, TypePrinter::Reader::Person),
      context_(context),
      symbols_(context),
      mangler_(context.createMangleContext()) {}

std::string Speller::asWritten(clang::QualType type, const std::string& name) const {
  clang::PrintingPolicy policy = context_.getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  policy.SuppressUnwrittenScope = true;
  policy.Bool = true;
  std::string text = name;
  type.getAsStringInternal(text, policy);
  return text;
}

std::string Speller::signatureOf(const clang::FunctionDecl& decl, const std::string& name) {
  // What a template wrote, Clang would print with every default and cast of its arguments.
  const auto print = [&](clang::QualType type, const std::string& declarator) {
    const bool isInstantiated = decl.getTemplateInstantiationPattern() != nullptr &&
                                !decl.isTemplated() && !type->isUndeducedType();
    return isInstantiated ? display.type(type, declarator) : asWritten(type, declarator);
  };
  std::vector<std::string> parameters;
  for (const clang::ParmVarDecl* parameter : decl.parameters()) {
    parameters.push_back(print(parameter->getOriginalType(), parameter->getNameAsString()));
  }
  if (decl.isVariadic()) parameters.emplace_back("...");
  std::string text = fmt::format("{}({})", name, fmt::join(parameters, ", "));
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl)) {
    if (method->isConst()) text += " const";
    if (method->isVolatile()) text += " volatile";
    if (method->getRefQualifier() == clang::RQ_LValue) text += " &";
    if (method->getRefQualifier() == clang::RQ_RValue) text += " &&";
  }
  const bool hasResult = !isa<clang::CXXConstructorDecl, clang::CXXConversionDecl>(decl);
  return hasResult ? print(decl.getReturnType(), text) : text;
}

std::string Speller::typeInfoName(clang::QualType type) {
  std::string symbol;
  llvm::raw_string_ostream stream(symbol);
  mangler_->mangleCXXRTTIName(type, stream);
  return symbol.substr(std::string_view("_ZTS").size());
}

}  // namespace cxxtract
