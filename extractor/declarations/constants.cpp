#include "extractor/declarations/constants.h"

#include <clang/AST/Expr.h>

namespace cxxtract {
namespace {

std::optional<Constant> textAt(const clang::ASTContext& context, const clang::APValue& pointer) {
  if (!pointer.isLValue()) return std::nullopt;
  const clang::Expr* target = pointer.getLValueBase().dyn_cast<const clang::Expr*>();
  const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(
      pointer.getLValueBase().dyn_cast<const clang::ValueDecl*>());
  if (variable != nullptr && variable->getType().isConstant(context)) {
    target = variable->getAnyInitializer();
  }
  const auto* literal =
      target != nullptr ? llvm::dyn_cast<clang::StringLiteral>(target->IgnoreParens()) : nullptr;
  if (literal == nullptr || literal->getCharByteWidth() != 1) return std::nullopt;
  return literal->getBytes().substr(pointer.getLValueOffset().getQuantity()).str();
}

}  // namespace

std::int64_t bitsOf(const llvm::APSInt& value) {
  return static_cast<std::int64_t>(value.extOrTrunc(64).getZExtValue());
}

std::optional<Constant> constantOf(const clang::ASTContext& context, const clang::Expr& expression,
                                   clang::QualType type) {
  if (expression.isValueDependent() || expression.containsErrors()) return std::nullopt;
  const clang::QualType element(type->getPointeeOrArrayElementType(), 0);
  const bool isText = (type->isPointerType() || type->isArrayType()) &&
                      (clang::ASTContext::hasSameUnqualifiedType(element, context.CharTy) ||
                       element->isChar8Type());
  if (!isText && !type->isArithmeticType() && !type->isEnumeralType()) return std::nullopt;
  if (isText && type->isArrayType()) {
    const auto* literal = llvm::dyn_cast<clang::StringLiteral>(expression.IgnoreParens());
    if (literal == nullptr) return std::nullopt;
    return literal->getBytes().str();
  }
  clang::Expr::EvalResult result;
  if (!expression.EvaluateAsRValue(result, context, /*InConstantContext=*/true) ||
      result.HasSideEffects) {
    return std::nullopt;
  }
  const clang::APValue& value = result.Val;
  if (isText) return textAt(context, value);
  if (value.isInt() && value.getInt().getBitWidth() <= 64) return bitsOf(value.getInt());
  if (type->isSpecificBuiltinType(clang::BuiltinType::Float) ||
      type->isSpecificBuiltinType(clang::BuiltinType::Double)) {
    if (value.isFloat()) return value.getFloat().convertToDouble();
  }
  return std::nullopt;
}

}  // namespace cxxtract
