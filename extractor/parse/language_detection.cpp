#include "extractor/parse/language_detection.h"

#include <clang/AST/Mangle.h>

#include "extractor/parse/own_headers.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;
using llvm::isa;

bool existsInC(const clang::Decl& decl) {
  if (const auto* record = dyn_cast<clang::CXXRecordDecl>(&decl)) {
    return !record->isThisDeclarationADefinition() || record->isCLike();
  }
  if (const auto* enumeration = dyn_cast<clang::EnumDecl>(&decl)) return !enumeration->isScoped();
  return !isa<clang::NamespaceDecl, clang::TemplateDecl, clang::TypeAliasDecl, clang::UsingDecl>(
      decl);
}

class Evidence {
 public:
  Evidence(const TranslationUnit& unit, const ExtractOptions& options)
      : own_(unit, options.ownHeaders), isDefined_(options.isDefined), symbols_(unit.context()) {}

  void gather(const clang::DeclContext& scope) {
    for (const clang::Decl* decl : scope.decls()) {
      if (const auto* block = dyn_cast<clang::LinkageSpecDecl>(decl)) gather(*block);
      if (isCxx_) return;
      if (!own_.contains(decl->getLocation())) continue;
      isCxx_ = !existsInC(*decl);
      if (const auto* function = dyn_cast<clang::FunctionDecl>(decl)) weigh(*function);
    }
  }

  /// In C, `inline` without `static` needs a definition in a library.
  [[nodiscard]] bool favoursC() const { return !isCxx_ && (hasCSymbol_ || !hasExternInline_); }

  /// Whether a function links only as C.
  [[nodiscard]] bool requiresC() const { return !isCxx_ && needsCLinkage_; }

 private:
  void weigh(const clang::FunctionDecl& function) {
    if (!function.isExternallyVisible()) return;
    hasExternInline_ |= function.isInlined();
    if (!isDefined_) return;
    isCxx_ = !function.isExternC() && isDefined_(symbols_.getName(&function));
    const bool hasCSymbol = isDefined_(function.getNameAsString());
    hasCSymbol_ |= hasCSymbol;
    needsCLinkage_ |= hasCSymbol && !function.isExternC() && !function.isDefined();
  }

  OwnHeaders own_;
  std::function<bool(const std::string&)> isDefined_;
  clang::ASTNameGenerator symbols_;
  bool isCxx_ = false;
  bool hasCSymbol_ = false;
  bool needsCLinkage_ = false;
  bool hasExternInline_ = false;
};

}  // namespace

bool looksLikeC(const TranslationUnit& unit, const ExtractOptions& options) {
  Evidence evidence(unit, options);
  evidence.gather(*unit.context().getTranslationUnitDecl());
  const bool isNamedAsC = std::ranges::all_of(
      options.headers, [](llvm::StringRef header) { return header.rtrim('>').ends_with(".h"); });
  return isNamedAsC ? evidence.favoursC() : evidence.requiresC();
}

}  // namespace cxxtract
