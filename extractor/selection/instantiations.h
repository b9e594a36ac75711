// --instantiate: the specialisations and macros that the user names.
#pragma once

#include <string>
#include <vector>

#include "extractor/declarations/declaration_importer.h"
#include "extractor/macros/macro_importer.h"
#include "extractor/selection/selection.h"
#include "extractor/templates/template_importer.h"

namespace cxxtract {

class Instantiations {
 public:
  Instantiations(DeclarationTable& table, Snippets& snippets, DeclarationImporter& declarations,
                 TemplateImporter& templates, MacroImporter& macros, Selection& selection)
      : table_(table),
        snippets_(snippets),
        declarations_(declarations),
        templates_(templates),
        macros_(macros),
        selection_(selection) {}

  /// Imports what the request names, and selects it. Throws UserError.
  void instantiate(const std::string& request);

 private:
  void requestType(clang::QualType type, const std::string& name);
  std::vector<Function*> requestCall(const std::string& callee, const std::string& arguments);
  std::vector<Function*> requestByName(const std::string& text, const std::string& name);
  [[noreturn]] void refuseArguments(clang::OverloadExpr& overloads);
  Function* requestFunction(clang::FunctionDecl& decl);

  DeclarationTable& table_;
  Snippets& snippets_;
  DeclarationImporter& declarations_;
  TemplateImporter& templates_;
  MacroImporter& macros_;
  Selection& selection_;
  TranslationUnit& unit_ = table_.unit();
  clang::ASTContext& context_ = unit_.context();
  clang::Sema& sema_ = unit_.sema();
  Speller& speller_ = table_.speller();
};

}  // namespace cxxtract
