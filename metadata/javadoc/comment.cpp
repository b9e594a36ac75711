#include "metadata/javadoc/comment.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "metadata/javadoc/comment_commands.h"
#include "metadata/javadoc/comment_text.h"

namespace cxxtract {
namespace {

using Action = CommandAction;
using Kind = CommentBlock::Kind;
constexpr size_t kNone = std::string_view::npos;

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trimmed(text.substr(prefix.size()));
  return true;
}

std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  takePrefix(text, word);
  return word;
}

/// Takes `[in]` or `{.cpp}`.
void takeOption(std::string_view& text, char open, char close) {
  if (text.starts_with(open) && text.find(close) != kNone) {
    text = trimmed(text.substr(text.find(close) + 1));
  }
}

std::optional<Kind> takeItemMark(std::string_view& text) {
  for (const char* mark : {"- ", "* ", "+ ", "<li>", "<dt>"}) {
    if (takePrefix(text, mark)) return Kind::Bullet;
  }
  if (takePrefix(text, "-# ")) return Kind::Numbered;
  const size_t digits = std::ranges::find_if_not(text, isDigit) - text.begin();
  const std::string_view after = text.substr(digits, 2);
  if (digits == 0 || digits > 2 || (after != ". " && after != ") ")) return std::nullopt;
  text = trimmed(text.substr(digits + 2));
  return Kind::Numbered;
}

/// HTML that only lays blocks out, at either end of a line.
std::string_view withoutLayout(std::string_view text) {
  for (const std::string_view tag :
       {"<p>", "<P>", "<blockquote>", "<ul>", "<ol>", "<dl>", "<dd>", "</p>", "</li>", "</dt>",
        "</dd>", "</ul>", "</ol>", "</dl>", "</blockquote>"}) {
    takePrefix(text, tag);
    if (text.ends_with(tag)) text.remove_suffix(tag.size());
  }
  return trimmed(text);
}

bool isRuler(std::string_view text) {
  return text.size() > 2 && text.find_first_not_of("-=*/_#+ ") == kNone;
}

/// As in "REQUIRES: the lock is held".
bool startsWithCapitalLabel(std::string_view text) {
  const size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  return end != kNone && end > 2 && text.substr(end, 2) == ": ";
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lines_(commentLines(text)) {}

  Comment parse() && {
    while (next_ < lines_.size()) parseLine(lines_[next_++]);
    comment_.description.insert(comment_.description.begin(), brief_.begin(), brief_.end());
    dropEmpty(comment_.description);
    dropEmpty(comment_.result);
    for (CommentTag& tag : comment_.parameters) dropEmpty(tag.blocks);
    for (CommentTag& tag : comment_.exceptions) dropEmpty(tag.blocks);
    if (comment_.deprecation) dropEmpty(*comment_.deprecation);
    return std::move(comment_);
  }

 private:
  static void dropEmpty(CommentBlocks& blocks) {
    std::erase_if(blocks,
                  [](const auto& block) { return block.text.empty() && block.label.empty(); });
  }

  void parseLine(std::string_view line) {
    indent_ = line.find_first_not_of(' ');
    std::string_view text = trimmed(line);
    if (text.starts_with("```") || text.starts_with("~~~")) {
      text = readCode("", {std::string(text.substr(0, 3))});
      text.remove_prefix(std::min(text.find_first_not_of("`~"), text.size()));
    } else if (takePrefix(text, "<pre>") || takePrefix(text, "<blockquote><pre>")) {
      text = readCode(text, {"</pre>"});
    } else if (text.size() > 2 && text.starts_with('|') && text.ends_with('|')) {
      return readCodeWhile([](std::string_view row) { return trimmed(row).starts_with('|'); });
    } else if (startsIndentedCode(text)) {
      return readCodeWhile([&](std::string_view row) {
        return row.find_first_not_of(' ') > margin_ && !commandAt(trimmed(row));
      });
    }
    text = withoutLayout(text);
    if (text.empty() || isRuler(text)) return open(comment_.description);
    text = parseLineStart(text);
    while (!text.empty()) {
      if (const auto command = commandAt(text)) {
        text = trimmed(run(*command, trimmed(text.substr(command->name.size() + 1))));
      } else {
        const size_t end = nextCommand(text);
        append(trimmed(text.substr(0, end)));
        text.remove_prefix(end);
      }
    }
  }

  /// Handles what means something only at a line's start, and returns the rest.
  std::string_view parseLineStart(std::string_view text) {
    const size_t hashes = text.find_first_not_of('#');
    if (hashes > 0 && hashes != kNone && text[hashes] == ' ') {
      return title(text.substr(hashes, text.find_last_not_of('#') + 1 - hashes));
    }
    // A sentence may have wrapped just before a number.
    const bool isMidSentence = isOpen_ && target_->back().kind == Kind::Paragraph &&
                               isDigit(text[0]) && !text.starts_with("1.") &&
                               !text.starts_with("1)");
    if (const std::optional<Kind> item = isMidSentence ? std::nullopt : takeItemMark(text)) {
      begin(*item);
    } else if (startsWithCapitalLabel(text)) {
      isOpen_ = false;
    }
    return text;
  }

  [[nodiscard]] bool startsIndentedCode(std::string_view text) const {
    if (text.empty() || indent_ < margin_ + 2 || target_->empty() || commandAt(text) ||
        withoutLayout(text) != text || takeItemMark(text)) {
      return false;
    }
    const CommentBlock& last = target_->back();
    if (last.kind == Kind::Bullet || last.kind == Kind::Numbered) return false;
    return !isOpen_ || (target_ == &comment_.description && last.text.ends_with(':'));
  }

  /// Returns what is left of the line.
  std::string_view run(const CommentCommand& command, std::string_view rest) {
    switch (command.action) {
      case Action::Brief:
        open(brief_);
        break;
      case Action::Details:
        open(comment_.description);
        break;
      case Action::Parameter:
        takeOption(rest, '[', ']');
        openTag(comment_.parameters, rest);
        break;
      case Action::Exception:
        openTag(comment_.exceptions, rest);
        break;
      case Action::Result:
        open(comment_.result);
        break;
      case Action::ResultValue:
        open(comment_.result);
        begin(Kind::Bullet).text = fmt::format("`{}`", takeWord(rest));
        break;
      case Action::Deprecation:
        open(comment_.deprecation ? *comment_.deprecation : comment_.deprecation.emplace());
        break;
      case Action::Labelled:
        open(comment_.description);
        begin(Kind::Paragraph).label = command.text;
        break;
      case Action::Section:
        takeWord(rest);
        return title(rest);
      case Action::Title:
        return title(rest);
      case Action::Item:
        begin(Kind::Bullet);
        break;
      case Action::Code:
        if (rest.starts_with("{.")) takeOption(rest, '{', '}');
        return readCode(rest,
                        {fmt::format("\\{}", command.text), fmt::format("@{}", command.text)});
      case Action::Drop:
        return rest.substr(nextCommand(rest));
    }
    return rest;
  }

  void open(CommentBlocks& blocks) {
    target_ = &blocks;
    isOpen_ = false;
  }

  void openTag(std::vector<CommentTag>& tags, std::string_view& rest) {
    std::string name(takeWord(rest));
    while (name.ends_with(',') && !rest.empty()) name += takeWord(rest);
    if (name.ends_with(':')) name.pop_back();
    takePrefix(rest, "- ");
    takePrefix(rest, ": ");
    open(tags.emplace_back(CommentTag{name}).blocks);
  }

  CommentBlock& begin(Kind kind) {
    isOpen_ = true;
    if (kind == Kind::Paragraph) margin_ = indent_;
    return target_->emplace_back(CommentBlock{.kind = kind, .indent = indent_});
  }

  std::string_view title(std::string_view text) {
    open(comment_.description);
    begin(Kind::Heading).text = trimmed(text);
    isOpen_ = false;
    return {};
  }

  void append(std::string_view words) {
    std::string& text = (isOpen_ ? target_->back() : begin(Kind::Paragraph)).text;
    if (!text.empty()) text += ' ';
    text += words;
  }

  /// Reads from `line` up to any of the ends, and returns what follows that on its line.
  std::string_view readCode(std::string_view line, const std::vector<std::string>& ends) {
    std::vector<std::string> code;
    while (true) {
      for (const std::string& end : ends) {
        if (const size_t at = line.find(end); at != kNone) {
          code.emplace_back(line.substr(0, at));
          addCode(std::move(code));
          return line.substr(at + end.size());
        }
      }
      code.emplace_back(line);
      if (next_ == lines_.size()) break;
      line = lines_[next_++];
    }
    addCode(std::move(code));
    return {};
  }

  template <class Predicate>
  void readCodeWhile(Predicate belongs) {
    std::vector<std::string> code{lines_[next_ - 1]};
    while (next_ < lines_.size() && belongs(lines_[next_])) code.push_back(lines_[next_++]);
    addCode(std::move(code));
  }

  void addCode(std::vector<std::string> code) {
    dedent(code);
    begin(Kind::Code).text = fmt::to_string(fmt::join(code, "\n"));
    isOpen_ = false;
  }

  std::vector<std::string> lines_;
  size_t next_ = 0;
  size_t indent_ = 0;  // of the line at hand
  size_t margin_ = 0;  // of the last paragraph
  Comment comment_;
  CommentBlocks brief_;
  CommentBlocks* target_ = &comment_.description;
  bool isOpen_ = false;  // the target's last block takes more words
};

}  // namespace

Comment parseComment(std::string_view text) { return Parser(text).parse(); }

}  // namespace cxxtract
