#include "stubgen/compile/use_graph.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

namespace cxxtract {

using llvm::dyn_cast;

void UseGraph::add(const clang::Decl* root) {
  pending_.push_back(root->getCanonicalDecl());
  while (!pending_.empty()) {
    current_ = pending_.back();
    pending_.pop_back();
    if (seen_.insert(current_).second) {
      visitDeclaration();
    }
  }
}

llvm::ArrayRef<const clang::Decl*> UseGraph::usersOf(const clang::Decl* declaration) const {
  const auto found = users_.find(declaration);
  if (found == users_.end()) {
    return {};
  }
  return found->second;
}

void UseGraph::visitDeclaration() {
  if (const auto* owner = dyn_cast<clang::CXXRecordDecl>(current_->getDeclContext());
      owner != nullptr && llvm::isa<clang::ValueDecl>(current_)) {
    use(owner);
  }
  if (const auto* variable = dyn_cast<clang::VarDecl>(current_)) {
    if (!llvm::isa<clang::ParmVarDecl>(variable)) {
      visitCode(variable->getAnyInitializer());
    }
  } else if (const auto* function = dyn_cast<clang::FunctionDecl>(current_)) {
    const clang::FunctionDecl* definition = nullptr;
    if (const clang::Stmt* body = function->getBody(definition)) {
      functions_.push_back(definition);
      visitCode(body);
      if (llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(definition)) {
        visitSpecialMember(*llvm::cast<clang::CXXMethodDecl>(definition));
      }
    }
  }
}

void UseGraph::visitSpecialMember(const clang::CXXMethodDecl& method) {
  const clang::CXXRecordDecl* owner = method.getParent();
  for (const clang::CXXMethodDecl* other : owner->methods()) {
    if (other->isVirtual() && !other->isPureVirtual() && other->isTemplateInstantiation()) {
      use(other);
    }
  }
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&method)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) {
      visitCode(initializer->getInit());
    }
  }
  // A constructor destroys them too, if it throws.
  if (!owner->isUnion()) {
    for (const clang::FieldDecl* field : owner->fields()) {
      useDestructor(field->getType());
    }
  }
  for (const clang::CXXBaseSpecifier& base : owner->bases()) {
    useDestructor(base.getType());
  }
}

void UseGraph::visitCode(const clang::Stmt* code) {
  std::vector<const clang::Stmt*> pending{code};
  while (!pending.empty()) {
    const clang::Stmt* statement = pending.back();
    pending.pop_back();
    if (statement == nullptr ||
        llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::CXXTypeidExpr>(
            statement)) {
      continue;
    }
    visitUses(*statement);
    if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(statement)) {
      pending.push_back(argument->getExpr());
    } else if (const auto* initializer = dyn_cast<clang::CXXDefaultInitExpr>(statement)) {
      pending.push_back(initializer->getExpr());
    } else if (const auto* lambda = dyn_cast<clang::LambdaExpr>(statement)) {
      llvm::append_range(pending, lambda->capture_inits());
      use(lambda->getCallOperator());
    } else {
      llvm::append_range(pending, statement->children());
    }
  }
}

void UseGraph::visitUses(const clang::Stmt& statement) {
  if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&statement)) {
    use(reference->getDecl());
  } else if (const auto* member = dyn_cast<clang::MemberExpr>(&statement)) {
    use(member->getMemberDecl());
  } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
    use(construction->getConstructor());
  } else if (const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&statement)) {
    use(inherited->getConstructor());
  } else if (const auto* temporary = dyn_cast<clang::CXXBindTemporaryExpr>(&statement)) {
    use(temporary->getTemporary()->getDestructor());
  } else if (const auto* creation = dyn_cast<clang::CXXNewExpr>(&statement)) {
    use(creation->getOperatorNew());
  } else if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&statement)) {
    use(deletion->getOperatorDelete());
    useDestructor(deletion->getDestroyedType());
  } else if (const auto* group = dyn_cast<clang::DeclStmt>(&statement)) {
    for (const clang::Decl* declaration : group->decls()) {
      if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
        useDestructor(variable->getType());
      }
    }
  }
}

void UseGraph::use(const clang::Decl* declaration) {
  if (declaration == nullptr) {
    return;
  }
  const clang::Decl* canonical = declaration->getCanonicalDecl();
  users_[canonical].push_back(current_);
  pending_.push_back(canonical);
}

void UseGraph::useDestructor(clang::QualType type) {
  if (type.isNull()) {
    return;
  }
  const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (record != nullptr && record->hasDefinition() && !record->isInvalidDecl()) {
    use(record->getDestructor());
  }
}

}  // namespace cxxtract
