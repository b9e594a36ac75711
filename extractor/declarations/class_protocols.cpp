#include "extractor/declarations/class_protocols.h"

#include "extractor/declarations/class_layout.h"
#include "extractor/declarations/function_wrappers.h"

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

/// Whether the namespace of a class declares `begin`, which is cheaper to ask than a probe.
bool mayHaveFreeBegin(const clang::CXXRecordDecl& decl, clang::DeclarationName begin) {
  for (const auto* scope = decl.getEnclosingNamespaceContext();; scope = scope->getParent()) {
    if (!scope->getRedeclContext()->lookup(begin).empty()) return true;
    if (!scope->isInlineNamespace()) return false;
  }
}

const Type* rangeElementOf(DeclarationTable& table, Snippets& snippets, QualType range,
                           bool isMember) {
  clang::ASTContext& context = table.unit().context();
  const clang::Expr* begin = snippets.probe(isMember ? "$0.begin()" : "begin($0)", {range});
  if (begin == nullptr || begin->getType()->isVoidType()) return nullptr;
  const QualType iterator = context.getLValueReferenceType(begin->getType().getUnqualifiedType());
  const std::string end = isMember ? "$0.end()" : "end($0)";
  if (snippets.probe("$1 != " + end + " ? (void)++$1 : (void)0", {range, iterator}) == nullptr) {
    return nullptr;
  }
  const clang::Expr* element = snippets.probe("*$0", {iterator});
  if (element == nullptr || element->getType()->isVoidType()) return nullptr;
  return table.typeOf(resultOf(context, *element));
}

std::optional<SmartPointer> smartPointerOf(DeclarationTable& table, Snippets& snippets,
                                           const Record& record, clang::CXXRecordDecl& decl) {
  using enum SmartPointer::Kind;
  if (record.templateArguments.empty() || record.templateArguments[0].type == nullptr) return {};
  const Type* pointee = record.templateArguments[0].type;
  if (record.templateName == "std::unique_ptr" || record.templateName == "std::auto_ptr")
    return SmartPointer{Unique, pointee};
  if (record.templateName == "std::shared_ptr") return SmartPointer{Shared, pointee};
  if (record.templateName == "std::weak_ptr") return SmartPointer{Weak, pointee};
  if (record.origin == Origin::Standard) return {};

  clang::ASTContext& context = table.unit().context();
  const QualType self = context.getCanonicalTagType(&decl);
  const QualType variable = context.getLValueReferenceType(self);
  const auto has = [&](const char* name) {
    return hasMember(table.unit(), decl, &context.Idents.get(name));
  };
  const bool isWeak = has("lock") && has("expired");
  if (!isWeak &&
      !(has("get") && hasMember(table.unit(), decl,
                                context.DeclarationNames.getCXXOperatorName(clang::OO_Arrow)))) {
    return {};
  }
  const clang::Expr* raw = snippets.probe(isWeak ? "$0.lock().get()" : "$0.get()", {variable});
  if (raw == nullptr || !raw->getType()->isPointerType() ||
      table.typeOf(raw->getType()->getPointeeType()) != pointee) {
    return {};
  }
  if (isWeak) return SmartPointer{Weak, pointee};
  const QualType pointer = raw->getType();
  if (record.claimsCopyable) {
    const QualType deleter =
        context.getPointerType(context.getFunctionType(context.VoidTy, {pointer}, {}));
    if (!takesDeleter(snippets.probe("$T0($1, $2)", {self, pointer, deleter}), deleter)) return {};
    return SmartPointer{Shared, pointee};
  }
  if (snippets.probe("$T0($T0($1).release())", {self, pointer}) == nullptr) return {};
  return SmartPointer{Unique, pointee};
}

}  // namespace

void readProtocols(DeclarationTable& table, Snippets& snippets, Record& record,
                   clang::CXXRecordDecl& decl) {
  clang::ASTContext& context = table.unit().context();
  const QualType type = context.getCanonicalTagType(&decl);
  const QualType constant = context.getLValueReferenceType(type.withConst());
  record.wrappedFunction = wrappedFunctionOf(table, snippets, decl);
  record.isTestable = !decl.getVisibleConversionFunctions().empty() &&
                      snippets.probe("$0 ? 1 : 0", {constant}) != nullptr;
  record.smartPointer = smartPointerOf(table, snippets, record, decl);
  const clang::DeclarationName begin = &context.Idents.get("begin");
  const bool isMember = hasMember(table.unit(), decl, begin);
  if (isMember || mayHaveFreeBegin(decl, begin)) {
    record.rangeElement =
        rangeElementOf(table, snippets, context.getLValueReferenceType(type), isMember);
    record.constRangeElement = rangeElementOf(table, snippets, constant, isMember);
  }
}

}  // namespace cxxtract
