#include "extractor/declarations/subscripts.h"

#include <clang/AST/ExprCXX.h>

namespace cxxtract {
namespace {

using llvm::dyn_cast;
using llvm::isa;

/// What is left of an assertion that is switched off.
bool isInert(const clang::Stmt* code) {
  return code == nullptr ||
         (isa<clang::NullStmt, clang::CompoundStmt, clang::DoStmt, clang::ParenExpr,
              clang::CastExpr, clang::IntegerLiteral, clang::CXXBoolLiteralExpr>(code) &&
          llvm::all_of(code->children(), isInert));
}

const clang::Stmt* onlyStatementOf(const clang::FunctionDecl& decl) {
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(decl.getBody());
  if (body == nullptr || body->body_empty()) return nullptr;
  const clang::Stmt* last = body->body_back();
  const bool isAlone = llvm::all_of(llvm::drop_end(body->body()), isInert);
  return isAlone && isa<clang::ReturnStmt, clang::Expr>(last) ? last : nullptr;
}

/// Whether its parts may go unevaluated, or only have their address taken.
bool shieldsItsParts(const clang::Stmt& code) {
  const auto* unary = dyn_cast<clang::UnaryOperator>(&code);
  const auto* binary = dyn_cast<clang::BinaryOperator>(&code);
  return isa<clang::AbstractConditionalOperator, clang::LambdaExpr, clang::StmtExpr,
             clang::UnaryExprOrTypeTraitExpr>(code) ||
         (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) ||
         (binary != nullptr && binary->isLogicalOp());
}

bool isStandardSequence(clang::QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->isInStdNamespace() &&
         llvm::is_contained({"array", "basic_string", "deque", "span", "vector"},
                            record->getName());
}

void noteIndex(const clang::Expr& sequence, const clang::Expr& index, Function& function) {
  // `(&x)[i]` walks over fields, which no size() counts.
  if (isa<clang::UnaryOperator>(sequence.IgnoreParenCasts())) return;
  const auto* name = dyn_cast<clang::DeclRefExpr>(index.IgnoreParenCasts());
  const auto* used = name != nullptr ? dyn_cast<clang::ParmVarDecl>(name->getDecl()) : nullptr;
  if (used == nullptr || !used->getType()->isIntegralType(used->getASTContext()) ||
      used->getType()->isBooleanType()) {
    return;
  }
  // `table[(unsigned char)c]` wraps on purpose.
  const clang::ASTContext& context = used->getASTContext();
  const clang::Expr* written = index.IgnoreParenImpCasts();
  if (written != name &&
      context.getTypeSize(written->getType()) < context.getTypeSize(context.IntTy))
    return;
  Parameter& parameter = function.parameters.at(used->getFunctionScopeIndex());
  parameter.isRawIndex = true;
  const auto* array = context.getAsConstantArrayType(sequence.IgnoreParenImpCasts()->getType());
  // An array of one element is the old way to end a struct with any number of them.
  if (array != nullptr && array->getZExtSize() > 1) parameter.indexLimit = array->getZExtSize();
}

void visit(const clang::Stmt* code, Function& function) {
  if (code == nullptr || shieldsItsParts(*code)) return;
  if (const auto* builtIn = dyn_cast<clang::ArraySubscriptExpr>(code)) {
    noteIndex(*builtIn->getBase(), *builtIn->getIdx(), function);
  } else if (const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(code);
             call != nullptr && call->getOperator() == clang::OO_Subscript &&
             isStandardSequence(call->getArg(0)->getType())) {
    noteIndex(*call->getArg(0), *call->getArg(1), function);
  }
  for (const clang::Stmt* part : code->children()) visit(part, function);
}

}  // namespace

void findRawIndexes(TranslationUnit& unit, clang::FunctionDecl& decl, Function& function) {
  const auto isInteger = [](const Parameter& one) { return one.type->is(Type::Kind::Integer); };
  if (function.kind != Function::Kind::Method || function.isVirtual ||
      decl.hasCXXExplicitFunctionObjectParameter() ||
      llvm::none_of(function.parameters, isInteger)) {
    return;
  }
  // Instantiating a body is dear, so only a template's accessors are looked into.
  const clang::FunctionDecl* pattern = decl.getTemplateInstantiationPattern();
  if (pattern != nullptr && function.isSubscript() && decl.getPrimaryTemplate() == nullptr &&
      onlyStatementOf(*pattern) != nullptr) {
    unit.attempt([&] { unit.sema().InstantiateFunctionDefinition(unit.end(), &decl); });
  }
  visit(onlyStatementOf(decl), function);
}

}  // namespace cxxtract
