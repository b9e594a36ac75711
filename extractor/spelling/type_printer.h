// Writes types and qualified names, for a compiler or for people.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <string>

#include "extractor/spelling/scopes.h"
#include "extractor/spelling/type_size.h"

namespace cxxtract {

bool isVaList(const clang::ASTContext& context, clang::QualType type);

/// Whether a specialisation's argument equals its parameter's default.
bool isDefaultArgument(const clang::TemplateDecl& pattern,
                       llvm::ArrayRef<clang::TemplateArgument> arguments, size_t index);

class TypePrinter {
 public:
  enum class Reader : std::uint8_t { Compiler, Person };
  /// The elision mark stands for the parts of a longer name, or of a type that is too large.
  static constexpr size_t kLongestName = 32'000;
  static constexpr std::string_view kElision = "...#";

  TypePrinter(const clang::ASTContext& context, const PublicNamespaces& namespaces, Reader reader)
      : context_(context), namespaces_(namespaces), isForCompiler_(reader == Reader::Compiler) {}

  /// With a `name`, as its declaration.
  std::string type(clang::QualType type, const std::string& name = "");
  bool isTooLarge(clang::QualType type) { return sizes_.isTooLarge(type); }
  /// What goes before the name of a member of `scope`, up to and with the last `::`.
  std::string prefix(const clang::DeclContext* scope, clang::DeclarationName name = {});
  std::string qualifiedName(const clang::NamedDecl& decl);
  std::string argument(const clang::TemplateArgument& argument);
  /// With the angle brackets.
  std::string arguments(llvm::ArrayRef<clang::TemplateArgument> arguments);

  /// Remembers the public typedefs in a written type: they may be the only way to name its class.
  void learnTypedefs(clang::QualType written);
  /// The same for a deduced result, which may have a lambda or a private class in its type.
  void learnResult(const clang::FunctionDecl& function);

 private:
  std::string declare(clang::QualType type, const std::string& declarator);
  std::string declareIndirect(clang::QualType type, const std::string& declarator);
  std::string parameterList(const clang::FunctionType& function);
  std::string leaf(clang::QualType type);
  std::string tagName(const clang::TagDecl& tag);
  std::string composeTagName(const clang::TagDecl& tag);
  std::string unnamedTag(const clang::TagDecl& tag);
  std::string throughPublicMember(const clang::TagDecl& tag);
  std::string resultOf(const clang::FunctionDecl& function);
  std::string valueOf(clang::QualType type);
  std::string argumentsFor(const clang::FunctionDecl& function);
  std::string specialisation(const clang::ClassTemplateSpecializationDecl& record);
  std::string integer(const llvm::APSInt& value, clang::QualType type);
  const clang::TypedefNameDecl* publicTypedefOf(const clang::TagDecl& tag);
  bool isAccessible(const clang::NamedDecl& decl);
  bool hasAccessibleParts(const clang::NamedDecl& decl);
  bool isUnnameable(clang::QualType type);
  bool isUnnameable(const clang::TemplateArgument& argument);
  bool needsKeyword(const clang::TagDecl& tag);

  const clang::ASTContext& context_;
  const PublicNamespaces& namespaces_;
  bool isForCompiler_;
  TypeSizes sizes_;
  llvm::DenseMap<clang::QualType, size_t> elided_;
  llvm::DenseMap<const clang::Decl*, std::string> tagNames_;
  llvm::DenseMap<const clang::Decl*, bool> accessible_;
  llvm::DenseMap<const clang::Decl*, const clang::TypedefNameDecl*> typedefs_;
  llvm::DenseMap<const clang::Decl*, const clang::FunctionDecl*> makers_;
};

}  // namespace cxxtract
