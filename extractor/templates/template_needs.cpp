#include "extractor/templates/template_needs.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cxxtract {
namespace {

using clang::QualType;

class NeedsReader : public clang::DynamicRecursiveASTVisitor {
 public:
  NeedsReader(TemplateNeeds& needs, const clang::TemplateDecl& pattern)
      : needs_(needs),
        context_(pattern.getASTContext()),
        depth_(pattern.getTemplateParameters()->getDepth()) {}

  bool VisitType(clang::Type* type) override {
    if (type->isDependentType()) return true;
    if (const auto* tag = type->getAsTagDecl()) needs_.namedTypes.insert(tag->getCanonicalDecl());
    return true;
  }

  bool VisitCXXDependentScopeMemberExpr(clang::CXXDependentScopeMemberExpr* use) override {
    if (use->isImplicitAccess()) return true;
    const QualType base = use->getBaseType();
    note(use->isArrow() ? base->getPointeeType() : base, use->getMember());
    return true;
  }

  bool VisitDependentScopeDeclRefExpr(clang::DependentScopeDeclRefExpr* use) override {
    const clang::NestedNameSpecifier scope = use->getQualifier();
    if (scope.getKind() == clang::NestedNameSpecifier::Kind::Type) {
      note(QualType(scope.getAsType(), 0), use->getDeclName());
    }
    return true;
  }

  bool VisitCallExpr(clang::CallExpr* call) override {
    note(call->getCallee()->getType(),
         context_.DeclarationNames.getCXXOperatorName(clang::OO_Call));
    return true;
  }

  bool VisitCXXForRangeStmt(clang::CXXForRangeStmt* loop) override {
    if (const clang::Expr* range = loop->getRangeInit()) {
      note(range->getType(), &context_.Idents.get("begin"));
    }
    return true;
  }

  bool TraverseIfStmt(clang::IfStmt* branch) override {
    const llvm::SaveAndRestore scope(isOptional_, isOptional_ || branch->isConstexpr());
    return DynamicRecursiveASTVisitorBase::TraverseIfStmt(branch);
  }

  bool TraverseRequiresExpr(clang::RequiresExpr* test) override {
    const llvm::SaveAndRestore scope(isOptional_, true);
    return DynamicRecursiveASTVisitorBase::TraverseRequiresExpr(test);
  }

 private:
  void note(QualType owner, clang::DeclarationName member) {
    if (owner.isNull() || isOptional_ ||
        member.getNameKind() == clang::DeclarationName::CXXDestructorName) {
      return;
    }
    if (const auto index = parameterIndexOf(owner, depth_)) needs_.members[*index].insert(member);
  }

  TemplateNeeds& needs_;
  clang::ASTContext& context_;
  unsigned depth_;
  bool isOptional_ = false;
};

}  // namespace

std::optional<unsigned> parameterIndexOf(QualType type, unsigned depth) {
  const auto* parameter = llvm::dyn_cast<clang::TemplateTypeParmType>(type.getCanonicalType());
  if (parameter == nullptr || parameter->getDepth() != depth) return std::nullopt;
  return parameter->getIndex();
}

TemplateNeeds needsOf(clang::FunctionTemplateDecl& pattern) {
  // The member template of a specialisation has no body of its own.
  clang::FunctionTemplateDecl* written = &pattern;
  while (written->getInstantiatedFromMemberTemplate() != nullptr &&
         !written->isMemberSpecialization()) {
    written = written->getInstantiatedFromMemberTemplate();
  }
  if (const clang::FunctionDecl* definition = written->getTemplatedDecl()->getDefinition();
      definition != nullptr && definition->getDescribedFunctionTemplate() != nullptr) {
    written = definition->getDescribedFunctionTemplate();
  }
  TemplateNeeds needs;
  NeedsReader(needs, *written).TraverseDecl(written);
  return needs;
}

TemplateNeeds needsOf(clang::ClassTemplateDecl& pattern) {
  TemplateNeeds needs;
  NeedsReader reader(needs, pattern);
  clang::CXXRecordDecl* definition = pattern.getTemplatedDecl()->getDefinition();
  reader.TraverseDecl(definition);
  for (clang::CXXMethodDecl* method : definition->methods()) {
    if (method->getDefinition() != method) reader.TraverseDecl(method->getDefinition());
  }
  return needs;
}

}  // namespace cxxtract
