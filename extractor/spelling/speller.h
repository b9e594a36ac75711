// Every way to write what the headers declare: for stubs, for people and for the linker.
#pragma once

#include <clang/AST/Mangle.h>

#include <memory>
#include <string>

#include "extractor/spelling/scopes.h"
#include "extractor/spelling/type_printer.h"

namespace cxxtract {

class Speller {
 public:
  explicit Speller(clang::ASTContext& context);

  /// With its typedefs; with a `name`, as its declaration.
  [[nodiscard]] std::string asWritten(clang::QualType type, const std::string& name = "") const;
  std::string signatureOf(const clang::FunctionDecl& decl, const std::string& name);
  std::string symbolOf(const clang::Decl* decl) { return symbols_.getName(decl); }
  /// What `typeid(T).name()` gives.
  std::string typeInfoName(clang::QualType type);

  const PublicNamespaces namespaces;
  TypePrinter code;     // for a compiler
  TypePrinter display;  // for people

 private:
  const clang::ASTContext& context_;
  clang::ASTNameGenerator symbols_;
  std::unique_ptr<clang::MangleContext> mangler_;
};

}  // namespace cxxtract
