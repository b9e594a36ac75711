// Which declarations cannot be compiled without which others.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <vector>

namespace clang {
class CXXMethodDecl;
class Decl;
class FunctionDecl;
class QualType;
class Stmt;
}  // namespace clang

namespace cxxtract {

/// Follows calls, initialisers, destructors, vtables and default arguments. It leaves a use out
/// when in doubt: a missed one costs another round, while a false one would cost a good stub.
class UseGraph {
 public:
  /// Adds a function or variable, and all that it uses.
  void add(const clang::Decl* root);

  /// Takes and gives canonical declarations.
  [[nodiscard]] llvm::ArrayRef<const clang::Decl*> usersOf(const clang::Decl* declaration) const;

  /// The definitions that were reached.
  [[nodiscard]] const std::vector<const clang::FunctionDecl*>& functions() const {
    return functions_;
  }

 private:
  void visitDeclaration();
  void visitSpecialMember(const clang::CXXMethodDecl& method);
  void visitCode(const clang::Stmt* code);
  void visitUses(const clang::Stmt& statement);
  void use(const clang::Decl* declaration);
  void useDestructor(clang::QualType type);

  const clang::Decl* current_ = nullptr;
  std::vector<const clang::Decl*> pending_;
  llvm::DenseSet<const clang::Decl*> seen_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::Decl*>> users_;
  std::vector<const clang::FunctionDecl*> functions_;
};

}  // namespace cxxtract
