// What a class can be used as: a condition, a range, a smart pointer.
#include "extractor/declarations/declaration_importer.h"

namespace cxxtract {
namespace {

using clang::QualType;

/// What a call's declaration would give: a reference for an lvalue.
QualType resultOf(const clang::ASTContext& context, const clang::Expr& expression) {
  return context.getReferenceQualifiedType(&expression);
}

/// An intrusive pointer also takes two arguments, but its second is a bool.
bool takesDeleter(const clang::Expr* construction, QualType deleter) {
  if (construction == nullptr) return false;
  const auto* call = llvm::dyn_cast<clang::CXXConstructExpr>(construction->IgnoreImplicit());
  return call != nullptr && call->getNumArgs() > 1 &&
         clang::ASTContext::hasSameUnqualifiedType(call->getArg(1)->getType(), deleter);
}

}  // namespace

void Importer::readShape(Record& record, clang::CXXRecordDecl& decl) {
  const QualType type = context_.getCanonicalTagType(&decl);
  const QualType constant = context_.getLValueReferenceType(type.withConst());
  record.isTestable = !decl.getVisibleConversionFunctions().empty() &&
                      snippets_.probe("$0 ? 1 : 0", {constant}) != nullptr;
  record.smartPointer = smartPointerOf(record, decl);
  if (hasMember(decl, &context_.Idents.get("begin"))) {
    record.rangeElement = rangeElementOf(context_.getLValueReferenceType(type));
    record.constRangeElement = rangeElementOf(constant);
  }
}

const Type* Importer::rangeElementOf(QualType range) {
  const clang::Expr* begin = snippets_.probe("$0.begin()", {range});
  if (begin == nullptr || begin->getType()->isVoidType()) return nullptr;
  const QualType iterator = context_.getLValueReferenceType(begin->getType().getUnqualifiedType());
  if (snippets_.probe("$1 != $0.end() ? (void)++$1 : (void)0", {range, iterator}) == nullptr) {
    return nullptr;
  }
  const clang::Expr* element = snippets_.probe("*$0", {iterator});
  if (element == nullptr || element->getType()->isVoidType()) return nullptr;
  return typeOf(resultOf(context_, *element));
}

std::optional<SmartPointer> Importer::smartPointerOf(const Record& record,
                                                     clang::CXXRecordDecl& decl) {
  using enum SmartPointer::Kind;
  if (record.templateArguments.empty() || record.templateArguments[0].type == nullptr) return {};
  const Type* pointee = record.templateArguments[0].type;
  if (record.templateName == "std::unique_ptr" || record.templateName == "std::auto_ptr")
    return SmartPointer{Unique, pointee};
  if (record.templateName == "std::shared_ptr") return SmartPointer{Shared, pointee};
  if (record.templateName == "std::weak_ptr") return SmartPointer{Weak, pointee};
  if (record.origin == Origin::Standard) return {};

  const QualType self = context_.getCanonicalTagType(&decl);
  const QualType variable = context_.getLValueReferenceType(self);
  const auto has = [&](const char* name) { return hasMember(decl, &context_.Idents.get(name)); };
  const bool isWeak = has("lock") && has("expired");
  if (!isWeak && !(has("get") && hasMember(decl, context_.DeclarationNames.getCXXOperatorName(
                                                     clang::OO_Arrow)))) {
    return {};
  }
  const clang::Expr* raw = snippets_.probe(isWeak ? "$0.lock().get()" : "$0.get()", {variable});
  if (raw == nullptr || !raw->getType()->isPointerType() ||
      typeOf(raw->getType()->getPointeeType()) != pointee) {
    return {};
  }
  if (isWeak) return SmartPointer{Weak, pointee};
  const QualType pointer = raw->getType();
  if (record.claimsCopyable) {
    const QualType deleter =
        context_.getPointerType(context_.getFunctionType(context_.VoidTy, {pointer}, {}));
    if (!takesDeleter(snippets_.probe("$T0($1, $2)", {self, pointer, deleter}), deleter)) return {};
    return SmartPointer{Shared, pointee};
  }
  if (snippets_.probe("$T0($T0($1).release())", {self, pointer}) == nullptr) return {};
  return SmartPointer{Unique, pointee};
}

}  // namespace cxxtract
