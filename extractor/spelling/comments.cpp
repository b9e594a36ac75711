#include "extractor/spelling/comments.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/ConvertUTF.h>

#include <iterator>

namespace cxxtract {
namespace {

/// Clang attaches trailing comments only to variables, fields and enumerators.
const clang::RawComment* trailingComment(const clang::ASTContext& context,
                                         clang::SourceLocation end) {
  const clang::SourceManager& sources = context.getSourceManager();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(end);
  const auto* comments = context.Comments.getCommentsInFile(file);
  if (comments == nullptr) return nullptr;
  const auto next = comments->upper_bound(offset);
  if (next == comments->end()) return nullptr;
  const llvm::StringRef between = sources.getBufferData(file).slice(offset, next->first);
  return between.find_first_of("\r\n") != llvm::StringRef::npos || between.count(';') > 1
             ? nullptr
             : next->second;
}

const clang::RawComment* commentAbove(const clang::ASTContext& context,
                                      clang::SourceLocation begin) {
  const clang::SourceManager& sources = context.getSourceManager();
  const auto [file, offset] = sources.getDecomposedExpansionLoc(begin);
  const auto* comments = context.Comments.getCommentsInFile(file);
  if (comments == nullptr || comments->lower_bound(offset) == comments->begin()) return nullptr;
  const clang::RawComment* comment = std::prev(comments->lower_bound(offset))->second;
  const bool isAdjacent = sources.getExpansionLineNumber(comment->getEndLoc()) + 1 ==
                          sources.getExpansionLineNumber(begin);
  return isAdjacent && !comment->isTrailingComment() ? comment : nullptr;
}

/// As UTF-8 with Unix line ends, however the header was saved.
std::string cleaned(llvm::StringRef source) {
  std::string text;
  for (size_t at = 0; at < source.size(); ++at) {
    if (!source.substr(at).starts_with("\r\n")) text += source[at] == '\r' ? '\n' : source[at];
  }
  return validUtf8(text);
}

std::string textOf(const clang::ASTContext& context, const clang::RawComment* comment) {
  return comment != nullptr ? cleaned(comment->getRawText(context.getSourceManager())) : "";
}

}  // namespace

std::string validUtf8(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const unsigned length = llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
    if (length > 0) {
      result += text.take_front(length);
    } else {
      const unsigned char byte = *text.bytes_begin();
      result += static_cast<char>(0xC0 | (byte >> 6));
      result += static_cast<char>(0x80 | (byte & 0x3F));
    }
    text = text.drop_front(std::max(length, 1U));
  }
  return result;
}

std::string commentOf(const clang::Decl& decl) {
  if (decl.isImplicit()) return {};
  const clang::ASTContext& context = decl.getASTContext();
  const clang::RawComment* comment = context.getRawCommentForAnyRedecl(&decl);
  if (comment == nullptr && llvm::isa<clang::FunctionDecl, clang::TypedefNameDecl>(decl)) {
    comment = trailingComment(context, decl.getEndLoc());
  }
  return textOf(context, comment);
}

std::string commentOfMacro(const clang::ASTContext& context, clang::SourceRange definition) {
  const clang::RawComment* trailing = trailingComment(context, definition.getEnd());
  return textOf(context,
                trailing != nullptr ? trailing : commentAbove(context, definition.getBegin()));
}

std::string textOf(const clang::ASTContext& context, const clang::Expr& expression) {
  std::string text = clang::Lexer::getSourceText(
                         clang::CharSourceRange::getTokenRange(expression.getSourceRange()),
                         context.getSourceManager(), context.getLangOpts())
                         .ltrim("= ")
                         .str();
  if (text.empty()) {
    llvm::raw_string_ostream stream(text);
    expression.printPretty(stream, nullptr, context.getPrintingPolicy());
  }
  return cleaned(text);
}

}  // namespace cxxtract
