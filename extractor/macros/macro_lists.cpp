#include "extractor/macros/macro_lists.h"

#include "extractor/declarations/constants.h"

namespace cxxtract {
namespace {

namespace tok = clang::tok;
using clang::QualType;
using Span = llvm::ArrayRef<clang::Token>;

bool isBraced(Span tokens) {
  return tokens.size() > 1 && tokens.front().is(tok::l_brace) && tokens.back().is(tok::r_brace);
}

std::vector<Span> itemsOf(Span list) {
  std::vector<Span> items;
  const Span inside = list.drop_front().drop_back();
  size_t start = 0;
  int depth = 0;
  for (const auto& [at, token] : llvm::enumerate(inside)) {
    if (token.isOneOf(tok::l_brace, tok::l_paren, tok::l_square)) ++depth;
    if (token.isOneOf(tok::r_brace, tok::r_paren, tok::r_square)) --depth;
    if (token.is(tok::comma) && depth == 0) {
      items.push_back(inside.slice(start, at - start));
      start = at + 1;
    }
  }
  if (start < inside.size()) items.push_back(inside.drop_front(start));
  return items;
}

/// The items of the next level. All lists must have one length, which is added to `lengths`.
std::optional<std::vector<Span>> unfold(const std::vector<Span>& lists,
                                        std::vector<size_t>& lengths) {
  std::vector<Span> all;
  lengths.push_back(itemsOf(lists.front()).size());
  for (const Span list : lists) {
    if (!isBraced(list)) return std::nullopt;
    const std::vector<Span> items = itemsOf(list);
    if (items.empty() || items.size() != lengths.back()) return std::nullopt;
    append(all, items);
  }
  return all;
}

bool holds(QualType type, const clang::Expr& number, const clang::ASTContext& context) {
  if (!number.getType()->isIntegralOrUnscopedEnumerationType()) {
    return type->isRealFloatingType() && number.getType()->isRealFloatingType() &&
           context.getFloatingTypeOrder(type, number.getType()) >= 0;
  }
  const llvm::APSInt value = number.EvaluateKnownConstInt(context);
  if (type->isRealFloatingType()) {
    return llvm::APFloat(context.getFloatTypeSemantics(type))
               .convertFromAPInt(value, value.isSigned(), llvm::APFloat::rmTowardZero) ==
           llvm::APFloat::opOK;
  }
  llvm::APSInt stored = value.extOrTrunc(context.getIntWidth(type));
  stored.setIsSigned(type->isSignedIntegerType());
  return llvm::APSInt::isSameValue(stored, value);
}

QualType typeOfItem(const clang::Expr& item, const clang::ASTContext& context) {
  const QualType type = item.getType().getUnqualifiedType();
  if (type->isArrayType() || type->isPointerType()) {
    return context.getPointerType(QualType(type->getPointeeOrArrayElementType(), 0).withConst());
  }
  const clang::EnumDecl* enumeration = type->getAsEnumDecl();
  const bool isUnnamed = enumeration != nullptr && !enumeration->hasNameForLinkage();
  return isUnnamed ? enumeration->getPromotionType() : type;
}

QualType commonTypeOf(const std::vector<const clang::Expr*>& items,
                      const clang::ASTContext& context) {
  const QualType first = typeOfItem(*items.front(), context);
  if (llvm::all_of(items, [&](const clang::Expr* item) {
        return clang::ASTContext::hasSameType(typeOfItem(*item, context), first);
      })) {
    // An array of these would be text, which the list does not end.
    return first->isAnyCharacterType() ? QualType(context.IntTy) : first;
  }
  for (const QualType type : {context.IntTy, context.LongLongTy, context.UnsignedLongLongTy,
                              context.FloatTy, context.DoubleTy}) {
    if (llvm::all_of(items, [&](const clang::Expr* item) { return holds(type, *item, context); })) {
      return type;
    }
  }
  return {};
}

}  // namespace

QualType arrayTypeOfList(Snippets& snippets, clang::ASTContext& context, const Tokens& list) {
  std::vector<size_t> lengths;
  std::optional<std::vector<Span>> level = std::vector<Span>{list};
  while (level && isBraced(level->front())) level = unfold(*level, lengths);
  if (!level || lengths.empty()) return {};
  std::vector<const clang::Expr*> items;
  for (const Span tokens : *level) {
    const clang::Expr* item = snippets.expression(tokens.vec(), {}, Snippets::Use::Evaluated);
    if (item == nullptr || !constantOf(context, *item, item->getType())) return {};
    items.push_back(item);
  }
  QualType type = commonTypeOf(items, context);
  if (type.isNull()) return {};
  type.addConst();
  for (const size_t length : llvm::reverse(lengths)) {
    type = context.getConstantArrayType(type, llvm::APInt(64, length), nullptr,
                                        clang::ArraySizeModifier::Normal, 0);
  }
  return type;
}

}  // namespace cxxtract
