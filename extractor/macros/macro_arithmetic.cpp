#include "extractor/macros/macro_arithmetic.h"

#include <clang/AST/ExprCXX.h>

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

enum class Number : std::uint8_t { Unknown, Integer, Float, Double };

struct Evidence {
  bool needsInteger = false;
  Number becomes = Number::Unknown;  // by a conversion
  bool isShiftedLeft = false;
  bool isShiftedRight = false;
  bool isMeasured = false;
};

/// Walks an expansion that was parsed with integers for the unknown arguments.
class Survey {
 public:
  Survey(const Snippets& snippets, size_t count) : evidence(count), snippets_(&snippets) {}

  /// `demand` is what the code around asks of this part's value.
  void visit(const clang::Stmt* part, const Evidence& demand) {
    if (part == nullptr) return;
    if (const std::optional<size_t> index = snippets_->operandIn(*part)) {
      note(evidence[*index], demand);
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(part)) {
      visitBinary(*binary, demand);
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(part)) {
      visit(cast->getSubExpr(), demandOf(*cast, demand));
    } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(part)) {
      const bool isSign =
          unary->getOpcode() == clang::UO_Minus || unary->getOpcode() == clang::UO_Plus;
      visit(unary->getSubExpr(),
            isSign ? demand : Evidence{.needsInteger = unary->getOpcode() == clang::UO_Not});
    } else if (const auto* parentheses = dyn_cast<clang::ParenExpr>(part)) {
      visit(parentheses->getSubExpr(), demand);
    } else {
      const bool measures =
          llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::GenericSelectionExpr>(part);
      for (const clang::Stmt* inner : part->children()) visit(inner, {.isMeasured = measures});
    }
  }

  std::vector<Evidence> evidence;

 private:
  static void note(Evidence& known, const Evidence& more) {
    known.needsInteger |= more.needsInteger;
    known.isShiftedLeft |= more.isShiftedLeft;
    known.isShiftedRight |= more.isShiftedRight;
    known.isMeasured |= more.isMeasured;
    known.becomes = std::max(known.becomes, more.becomes);
  }

  static Evidence demandOf(const clang::CastExpr& cast, const Evidence& demand) {
    const QualType type = cast.getType();
    if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return {.becomes = Number::Float};
    if (type->isRealFloatingType()) return {.becomes = Number::Double};
    if (llvm::isa<clang::ExplicitCastExpr>(cast) && type->isIntegerType() &&
        !type->isBooleanType()) {
      return {.becomes = Number::Integer};
    }
    return llvm::isa<clang::ImplicitCastExpr>(cast) && type->isIntegerType() ? demand : Evidence{};
  }

  static bool mayOverflowOnPurpose(const clang::BinaryOperator& binary) {
    const auto isUnsignedInt = [](const clang::Expr* side) {
      return side->IgnoreParenImpCasts()->getType()->isSpecificBuiltinType(
          clang::BuiltinType::UInt);
    };
    return binary.getOpcode() == clang::BO_Shl ||
           (binary.getOpcode() == clang::BO_Mul &&
            (isUnsignedInt(binary.getLHS()) || isUnsignedInt(binary.getRHS())));
  }

  void visitBinary(const clang::BinaryOperator& binary, const Evidence& demand) {
    Evidence inner;
    if (binary.isBitwiseOp() || binary.isShiftOp() || binary.getOpcode() == clang::BO_Rem) {
      inner.needsInteger = true;
    } else if ((binary.isAdditiveOp() || binary.isMultiplicativeOp()) &&
               binary.getType()->isIntegerType()) {
      inner = {.needsInteger = demand.needsInteger, .becomes = demand.becomes};
      // `(a) / (b)` means something else for floating-point numbers.
      if (binary.getOpcode() == clang::BO_Div) inner.becomes = Number::Unknown;
      // Its operands may be integers that are too large for a float.
      if (inner.becomes == Number::Float) inner.becomes = Number::Double;
    }
    // Shifting back what has overflowed depends on the width, as a size does.
    inner.isMeasured = demand.isMeasured || (demand.isShiftedRight && mayOverflowOnPurpose(binary));
    visit(binary.getRHS(), inner);
    inner.isShiftedLeft = binary.getOpcode() == clang::BO_Shl;
    inner.isShiftedRight = binary.getOpcode() == clang::BO_Shr;
    visit(binary.getLHS(), inner);
  }

  const Snippets* snippets_;
};

QualType typeFrom(const Evidence& evidence, const clang::ASTContext& context) {
  // A rotation was written for one width, which it does not tell.
  if (evidence.isMeasured || (evidence.isShiftedLeft && evidence.isShiftedRight)) return {};
  if (evidence.needsInteger || evidence.becomes == Number::Integer) return context.LongLongTy;
  if (evidence.becomes == Number::Float) return context.FloatTy;
  return evidence.becomes == Number::Double ? context.DoubleTy : QualType();
}

bool asksForTypes(const clang::Token& token) {
  using enum clang::tok::TokenKind;
  return token.isOneOf(kw_typeof, kw_typeof_unqual, kw_decltype, kw_auto, kw___auto_type);
}

}  // namespace

bool inferNumbers(Snippets& snippets, const clang::ASTContext& context, const Tokens& expansion,
                  std::vector<QualType>& types) {
  const auto isUnknown = [](QualType type) { return type.isNull(); };
  if (llvm::none_of(types, isUnknown)) return true;
  if (llvm::any_of(expansion, asksForTypes)) return false;
  // The unknown ones are not lvalues, so a macro that would change its argument does not compile.
  std::vector<QualType> operands;
  for (const QualType type : types) {
    operands.push_back(type.isNull() ? QualType(context.LongLongTy)
                                     : context.getLValueReferenceType(type.getNonReferenceType()));
  }
  Survey survey(snippets, types.size());
  survey.visit(snippets.expression(expansion, operands), {});
  for (auto [type, evidence] : llvm::zip(types, survey.evidence)) {
    if (type.isNull()) type = typeFrom(evidence, context);
  }
  return llvm::none_of(types, isUnknown);
}

}  // namespace cxxtract
