#include "extractor/parse/snippets.h"

#include <clang/Sema/EnterExpressionEvaluationContext.h>

#include <algorithm>
#include <utility>

namespace cxxtract {
namespace {

/// The parser looks ahead, and must find nothing but the snippet's end there.
constexpr size_t kEndMarks = 3;

bool isEndOfHeaders(const clang::Token& token) {
  return token.is(clang::tok::eof) && token.getEofData() == nullptr;
}

/// Whether the parser can read the tokens without being led into a statement or a declaration.
bool isSelfContained(const Tokens& tokens) {
  using enum clang::tok::TokenKind;
  std::vector<clang::tok::TokenKind> closers;
  for (const clang::Token& token : tokens) {
    if (token.isOneOf(semi, unknown, hash)) return false;
    if (token.is(l_paren)) closers.push_back(r_paren);
    if (token.is(l_square)) closers.push_back(r_square);
    if (token.is(l_brace)) closers.push_back(r_brace);
    if (token.isOneOf(r_paren, r_square, r_brace)) {
      if (closers.empty() || token.isNot(closers.back())) return false;
      closers.pop_back();
    }
  }
  return closers.empty() && !tokens.empty();
}

}  // namespace

Tokens Snippets::lex(const std::string& text) {
  const clang::FileID file = unit_.addText(text);
  clang::Lexer lexer(file, unit_.sources().getBufferOrFake(file), unit_.sources(),
                     unit_.context().getLangOpts());
  Tokens tokens;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.is(clang::tok::raw_identifier)) unit_.preprocessor().LookUpIdentifierInfo(token);
    tokens.push_back(token);
  }
  return tokens;
}

void Snippets::enter(Tokens tokens, bool expandsMacros) {
  clang::Token mark{};
  mark.startToken();
  mark.setKind(clang::tok::eof);
  mark.setLocation(unit_.end());
  mark.setEofData(this);
  tokens.insert(tokens.end(), kEndMarks, mark);
  unit_.preprocessor().EnterTokenStream(llvm::ArrayRef(tokens).copy(unit_.context().getAllocator()),
                                        !expandsMacros, /*IsReinject=*/true);
}

Tokens Snippets::expand(const std::string& text) {
  Tokens expanded;
  const auto error = unit_.attempt([&] {
    enter(lex(text), /*expandsMacros=*/true);
    clang::Token token{};
    for (unit_.preprocessor().Lex(token); !isEndOfHeaders(token); unit_.preprocessor().Lex(token)) {
      if (token.isNot(clang::tok::eof)) expanded.push_back(token);
    }
  });
  return error ? Tokens() : expanded;
}

bool Snippets::parse(Tokens tokens, llvm::function_ref<bool()> production) {
  bool isWhole = false;
  std::optional<ClangError> error;
  if (isSelfContained(tokens)) {
    error = unit_.attempt([&] {
      clang::Parser& parser = unit_.parser();
      enter(std::move(tokens), /*expandsMacros=*/false);
      parser.ConsumeAnyToken();
      isWhole = production() && parser.getCurToken().is(clang::tok::eof);
      while (!isEndOfHeaders(parser.getCurToken())) parser.ConsumeAnyToken();
    });
  }
  error_ = error.value_or(ClangError{.message = "it is not one whole expression or type"});
  return isWhole && !error;
}

clang::Expr* Snippets::expression(Tokens tokens, llvm::ArrayRef<clang::QualType> operands,
                                  Use use) {
  using Context = clang::Sema::ExpressionEvaluationContext;
  operands_.clear();
  for (clang::Token& token : tokens) substitute(token, operands);
  clang::ExprResult result;
  const bool isValid = parse(std::move(tokens), [&] {
    const clang::EnterExpressionEvaluationContext scope(
        unit_.sema(), use == Use::Evaluated ? Context::PotentiallyEvaluated : Context::Unevaluated);
    result = unit_.parser().ParseAssignmentExpression();
    unit_.sema().DiscardCleanupsInEvaluationContext();
    return result.isUsable() && !result.get()->containsErrors();
  });
  return isValid ? result.get() : nullptr;
}

clang::QualType Snippets::type(Tokens tokens) {
  clang::QualType result;
  const bool isValid = parse(std::move(tokens), [&] {
    const clang::TypeResult parsed = unit_.parser().ParseTypeName();
    if (parsed.isUsable()) result = clang::Sema::GetTypeFromParser(parsed.get());
    return !result.isNull();
  });
  return isValid ? result : clang::QualType();
}

std::optional<size_t> Snippets::operandIn(const clang::Stmt& part) const {
  const auto found = operands_.find(&part);
  return found == operands_.end() ? std::nullopt : std::optional(found->second);
}

clang::Expr* Snippets::valueOf(clang::QualType type) {
  return new (unit_.context()) clang::OpaqueValueExpr(unit_.end(), type.getNonReferenceType(),
                                                      clang::Expr::getValueKindForType(type));
}

std::string Snippets::operandList(size_t count, size_t first) {
  std::string list;
  for (size_t i = 0; i < count; ++i) list += (i == 0 ? "$" : ", $") + std::to_string(first + i);
  return list;
}

std::optional<size_t> Snippets::operandIndex(const clang::Token& token) {
  if (token.isNot(clang::tok::identifier)) return std::nullopt;
  llvm::StringRef name = token.getIdentifierInfo()->getName();
  size_t index = 0;
  if (!name.consume_front("$") || name.getAsInteger(10, index)) return std::nullopt;
  return index;
}

void Snippets::substitute(clang::Token& token, llvm::ArrayRef<clang::QualType> operands) {
  if (operands.empty() || token.isNot(clang::tok::identifier)) return;
  if (const auto index = operandIndex(token); index && *index < operands.size()) {
    clang::Expr* value = valueOf(operands[*index]);
    operands_[value] = *index;
    token.setKind(clang::tok::annot_primary_expr);
    token.setAnnotationValue(clang::ExprResult(value).getAsOpaquePointer());
  } else if (token.getIdentifierInfo()->isStr("$T0")) {
    token.setKind(clang::tok::annot_typename);
    token.setAnnotationValue(operands.front().getAsOpaquePtr());
  } else {
    return;
  }
  token.setAnnotationEndLoc(token.getLocation());
}

}  // namespace cxxtract
