#include "compiler/following.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateInstCallback.h>

#include "model/run/focus.h"

namespace cxxtract {
namespace {

/// Without template arguments, which can be too long to print.
std::string nameOf(const clang::Decl* declaration) {
  std::string name;
  while (declaration != nullptr) {
    const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
    if (named != nullptr && named->getDeclName()) {
      const auto kind = named->getDeclName().getNameKind();
      const bool namesType = kind == clang::DeclarationName::CXXConstructorName ||
                             kind == clang::DeclarationName::CXXDestructorName ||
                             kind == clang::DeclarationName::CXXConversionFunctionName;
      if (!namesType) name.insert(0, named->getNameAsString() + (name.empty() ? "" : "::"));
    }
    declaration = llvm::cast_or_null<clang::Decl>(declaration->getDeclContext());
  }
  return name;
}

void focusAt(const std::string& name, clang::SourceLocation location, const clang::Sema& sema) {
  const clang::PresumedLoc place = sema.getSourceManager().getPresumedLoc(location);
  focusOn(name, place.isValid() ? Position{place.getFilename(), place.getLine()} : Position{});
}

/// Clang does the work of a declaration when it has read a brace or a semicolon of it.
class TokenFollower {
 public:
  explicit TokenFollower(const clang::Sema& sema) : sema_(&sema) {}

  void operator()(const clang::Token& token) {
    if (token.is(clang::tok::identifier)) last_ = token.getIdentifierInfo();
    if (token.is(clang::tok::equal) && variable_ == nullptr) variable_ = last_;
    if (!token.isOneOf(clang::tok::semi, clang::tok::l_brace, clang::tok::r_brace)) return;
    const clang::IdentifierInfo* variable = std::exchange(variable_, nullptr);
    const clang::DeclContext* scope = sema_->CurContext;
    if (scope == nullptr) return;
    if (scope != scope_) scopeName_ = nameOf(llvm::cast<clang::Decl>(scope_ = scope));
    std::string name = scopeName_;
    if (variable != nullptr && scope->getRedeclContext()->isFileContext()) {
      name += (name.empty() ? "" : "::") + variable->getName().str();
    }
    focusAt(name, token.getLocation(), *sema_);
  }

 private:
  const clang::Sema* sema_;
  const clang::IdentifierInfo* last_ = nullptr;
  const clang::IdentifierInfo* variable_ = nullptr;  // that the statement initialises
  const clang::DeclContext* scope_ = nullptr;
  std::string scopeName_;
};

class InstantiationFollower : public clang::TemplateInstantiationCallback {
 public:
  using Context = clang::Sema::CodeSynthesisContext;

  void atTemplateBegin(const clang::Sema& sema, const Context& context) override {
    if (sema.CodeSynthesisContexts.size() == 1 && context.Kind == Context::TemplateInstantiation &&
        context.Entity != nullptr) {
      focusAt(nameOf(context.Entity), context.Entity->getLocation(), sema);
    }
  }

  void atTemplateEnd(const clang::Sema& /*sema*/, const Context& /*context*/) override {}
  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}
};

}  // namespace

void followWork(clang::Sema& sema) {
  sema.getPreprocessor().setTokenWatcher(TokenFollower(sema));
  sema.TemplateInstCallbacks.push_back(std::make_unique<InstantiationFollower>());
}

const clang::FunctionDecl* templateBeingParsed(const clang::Sema& sema) {
  const clang::FunctionDecl* outermost = nullptr;
  for (const clang::DeclContext* scope = sema.CurContext; scope != nullptr;
       scope = scope->getParent()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (function != nullptr && function->isDependentContext()) outermost = function;
  }
  return outermost;
}

}  // namespace cxxtract
