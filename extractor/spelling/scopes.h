// Where a declaration lives and what it is called, as the library's users see it.
#pragma once

#include <clang/AST/DeclCXX.h>

#include <string>
#include <vector>

namespace cxxtract {

/// The class that a scope is, looking through anonymous members; null for a namespace.
const clang::RecordDecl* enclosingRecord(const clang::DeclContext* scope);

/// The typedef, field or variable whose declaration defines an unnamed type; may be null.
const clang::NamedDecl* firstDeclaratorOf(const clang::TagDecl& tag);

/// What Declaration::name says; empty for a type that nothing names.
std::string nameOfTag(const clang::TagDecl& tag);

class PublicNamespaces {
 public:
  /// Finds the versioned namespaces that others re-export.
  explicit PublicNamespaces(const clang::TranslationUnitDecl& unit) { scan(unit); }

  [[nodiscard]] std::vector<std::string> of(const clang::DeclContext* scope) const;

 private:
  void scan(const clang::DeclContext& scope);
  void reexport(const clang::NamespaceDecl& versioned, std::vector<std::string> path);

  llvm::DenseMap<const clang::Decl*, std::vector<std::string>> renamed_;
};

}  // namespace cxxtract
