#include "extractor/macros/macro_analysis.h"

#include <algorithm>

namespace cxxtract {
namespace {

namespace tok = clang::tok;

constexpr size_t kMostTokens = 100'000;
constexpr size_t kDeepestExpansion = 1000;

/// An open bracket; `function` is set when it starts the arguments of a known function.
struct Bracket {
  const clang::FunctionDecl* function = nullptr;
  unsigned argument = 0;
};

const clang::FunctionDecl* functionBefore(Snippets& snippets, const Tokens& tokens, size_t open) {
  size_t start = open;
  while (start > 0 && tokens[start - 1].isOneOf(tok::identifier, tok::coloncolon)) --start;
  if (start == open || (start > 0 && tokens[start - 1].isOneOf(tok::period, tok::arrow))) {
    return nullptr;
  }
  const auto* name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(
      snippets.expression(llvm::ArrayRef(tokens).slice(start, open - start).vec()));
  return name != nullptr ? name->getDecl()->getAsFunction() : nullptr;
}

/// The type of the parameter whose whole argument, parentheses aside, is the token at `at`.
clang::QualType typeOfUse(const Tokens& tokens, size_t at, const std::vector<Bracket>& open) {
  for (size_t layer = 1; layer <= open.size() && at + layer < tokens.size(); ++layer) {
    const clang::Token& before = tokens[at - layer];
    const clang::Token& after = tokens[at + layer];
    const Bracket& bracket = open[open.size() - layer];
    if (bracket.function != nullptr) {
      const bool isWhole =
          before.isOneOf(tok::l_paren, tok::comma) && after.isOneOf(tok::r_paren, tok::comma);
      if (!isWhole || bracket.argument >= bracket.function->getNumParams()) break;
      return bracket.function->getParamDecl(bracket.argument)->getType().getUnqualifiedType();
    }
    if (before.isNot(tok::l_paren) || after.isNot(tok::r_paren)) break;
  }
  return {};
}

/// The nearest tokens on each side of one that are not its parentheses.
std::pair<tok::TokenKind, tok::TokenKind> neighboursOf(const Tokens& tokens, size_t at) {
  size_t before = at;
  while (before > 0 && tokens[before - 1].is(tok::l_paren)) --before;
  size_t after = at + 1;
  while (after < tokens.size() && tokens[after].is(tok::r_paren)) ++after;
  return {before > 0 ? tokens[before - 1].getKind() : tok::eof,
          after < tokens.size() ? tokens[after].getKind() : tok::eof};
}

/// The same for a term of an argument that is a number, as in `f(-(n) - 1)`.
clang::QualType typeOfTerm(const Tokens& tokens, size_t at, const std::vector<Bracket>& open) {
  const auto [before, after] = neighboursOf(tokens, at);
  const auto isSign = [](tok::TokenKind kind) { return kind == tok::plus || kind == tok::minus; };
  const auto isEdge = [&](tok::TokenKind kind) {
    return isSign(kind) || kind == tok::comma || kind == tok::eof || kind == tok::identifier;
  };
  const auto call = std::ranges::find_if(open.rbegin(), open.rend(), &Bracket::function);
  if ((!isSign(before) && !isSign(after)) || !isEdge(before) || !isEdge(after) ||
      call == open.rend() || call->argument >= call->function->getNumParams()) {
    return {};
  }
  const clang::QualType type = call->function->getParamDecl(call->argument)->getType();
  return type->isBuiltinType() && type->isArithmeticType() ? type.getUnqualifiedType()
                                                           : clang::QualType();
}

}  // namespace

bool isIdentity(const clang::IdentifierInfo& name, const clang::MacroInfo& macro) {
  return macro.isObjectLike() && macro.getNumTokens() == 1 &&
         macro.tokens()[0].getIdentifierInfo() == &name;
}

bool MacroCheck::isHarmless(const clang::IdentifierInfo& name) {
  return weigh(name, 0).tokens < kMostTokens;
}

bool MacroCheck::isHarmless(llvm::ArrayRef<clang::Token> tokens) {
  return weigh(tokens, {}, 0).tokens < kMostTokens;
}

MacroCheck::Weight MacroCheck::weigh(llvm::ArrayRef<clang::Token> tokens,
                                     llvm::ArrayRef<const clang::IdentifierInfo*> parameters,
                                     size_t depth) {
  Weight total{.tokens = 0};
  std::vector<size_t> uses(parameters.size());
  std::vector<size_t> copies = {1};  // of a token, inside each open parenthesis
  Weight previous;
  for (const clang::Token& token : tokens) {
    if (token.isOneOf(tok::kw___func__, tok::kw___FUNCTION__, tok::kw___PRETTY_FUNCTION__))
      return {.tokens = kMostTokens};
    if (token.is(tok::l_paren))
      copies.push_back(std::min(copies.back() * previous.copies, kMostTokens));
    if (token.is(tok::r_paren) && copies.size() > 1) copies.pop_back();
    const clang::IdentifierInfo* name = token.getIdentifierInfo();
    const size_t parameter = llvm::find(parameters, name) - parameters.begin();
    const bool isParameter = parameter < parameters.size();
    previous = name != nullptr && !isParameter ? weigh(*name, depth + 1) : Weight();
    total.tokens = std::min(total.tokens + (copies.back() * previous.tokens), kMostTokens);
    if (isParameter) {
      uses[parameter] += copies.back();
      total.copies = std::clamp(uses[parameter], total.copies, kMostTokens);
    }
  }
  return total;
}

MacroCheck::Weight MacroCheck::weigh(const clang::IdentifierInfo& name, size_t depth) {
  const clang::MacroInfo* macro = preprocessor_.getMacroInfo(&name);
  if (macro == nullptr) return {};
  if (macro->isBuiltinMacro() || depth > kDeepestExpansion) return {.tokens = kMostTokens};
  // A macro is not expanded inside itself.
  if (const auto [known, isNew] = weights_.try_emplace(&name); !isNew) return known->second;
  const Weight weight = weigh(macro->tokens(), macro->params(), depth);
  weights_[&name] = weight;
  return weight;
}

std::optional<std::vector<clang::QualType>> parameterTypesFromUse(Snippets& snippets,
                                                                  const Tokens& expansion,
                                                                  size_t count) {
  std::vector<clang::QualType> types(count);
  std::vector<clang::QualType> terms(count);
  std::vector<bool> measured(count);
  std::vector<Bracket> open;
  for (const auto& [at, token] : llvm::enumerate(expansion)) {
    if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      open.push_back({token.is(tok::l_paren) ? functionBefore(snippets, expansion, at) : nullptr});
    } else if (open.empty()) {
      continue;
    } else if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      open.pop_back();
    } else if (token.is(tok::comma)) {
      ++open.back().argument;
    } else if (const auto index = Snippets::operandIndex(token); index && *index < count) {
      if (neighboursOf(expansion, at).first == tok::kw_sizeof) measured[*index] = true;
      if (terms[*index].isNull()) terms[*index] = typeOfTerm(expansion, at, open);
      const clang::QualType use = typeOfUse(expansion, at, open);
      if (use.isNull()) continue;
      clang::QualType& type = types[*index];
      if (!type.isNull() && !clang::ASTContext::hasSameType(type, use)) return std::nullopt;
      type = use;
    }
  }
  for (size_t i = 0; i < count; ++i) {
    if (types[i].isNull()) types[i] = terms[i];
    // A macro that measures a pointer's size was written for an array.
    if (measured[i] && (types[i].isNull() || types[i]->isPointerType())) return std::nullopt;
  }
  return types;
}

}  // namespace cxxtract
