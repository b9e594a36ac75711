#include "metadata/javadoc/javadoc_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "metadata/javadoc/comment_text.h"

namespace cxxtract {
namespace {

constexpr size_t kNone = std::string_view::npos;
/// How far to look for the end of a span, which keeps a text full of openers linear.
constexpr size_t kLongestSpan = 400;

/// Whether `{@code}` shows it as it is. Entities mean nothing there, so it cannot be escaped.
bool fitsInCodeTag(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
    if (depth < 0 || c == '@' || c == '\\') return false;
  }
  return depth == 0 && text.find("*/") == kNone;
}

bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }

/// `XML_SUCCESS` and `firstChild` can only be names; `Next` and `OK` may be English.
bool looksLikeCode(std::string_view word) {
  const bool hasSmall = std::ranges::any_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  return word.find_first_of("_:") != kNone ||
         (hasSmall && std::ranges::any_of(word.substr(1), isCapital));
}

/// `a::b::c`, if the text starts with one.
std::string_view leadingName(std::string_view text) {
  size_t end = leadingWord(text).size();
  while (end > 0 && text.substr(end, 2) == "::" && !leadingWord(text.substr(end + 2)).empty()) {
    end += 2 + leadingWord(text.substr(end + 2)).size();
  }
  return text.substr(0, end);
}

/// The web address that a text starts with, if it is one that javadoc accepts.
std::string_view leadingAddress(std::string_view text) {
  if (!text.starts_with("http://") && !text.starts_with("https://")) return {};
  std::string_view address =
      text.substr(0, text.substr(0, kLongestSpan).find_first_of(" ()<>\"'`"));
  address = address.substr(0, address.find_last_not_of(".,;:") + 1);
  const size_t host = text.find('/') + 2;
  const auto isPlain = [](char c) {
    return isWordCharacter(c) || std::string_view("-.~/?=&+:#,").find(c) != kNone;
  };
  const bool isValid = address.size() > host && isWordCharacter(address[host]) &&
                       std::ranges::all_of(address, isPlain) &&
                       std::ranges::count(address, '#') < 2;
  return isValid ? address : std::string_view();
}

struct Span {
  std::string_view open;
  std::string_view close;
  std::string_view element;
};

constexpr std::array<Span, 13> kSpans{{
    {"``", "``", "code"},
    {"`", "`", "code"},
    {"<code>", "</code>", "code"},
    {"<TT>", "</TT>", "code"},
    {"<tt>", "</tt>", "code"},
    {"\\f$", "\\f$", "code"},
    {"@f$", "@f$", "code"},
    {"<b>", "</b>", "b"},
    {"<strong>", "</strong>", "b"},
    {"<i>", "</i>", "i"},
    {"<em>", "</em>", "i"},
    {"**", "**", "b"},
    {"*", "*", "i"},
}};

class InlineRenderer {
 public:
  InlineRenderer(std::string_view text, const JavadocLinks& links, const JavaClass& from)
      : rest_(text), links_(&links), from_(&from) {}

  SourceText render() && {
    while (!rest_.empty()) {
      if (isWordCharacter(rest_[0])) {
        if (!address() && !abbreviation()) name(false);
      } else if (!span() && !command() && !markdownLink() && !literalHtml() && !markedName()) {
        plain_ += take(1);
      }
    }
    emit("");
    return std::move(html_);
  }

 private:
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void emit(const SourceText& html) {
    html_ += escapedHtml(plain_);
    html_ += html;
    plain_.clear();
  }

  [[nodiscard]] bool startsWord() const {
    return plain_.empty() ? html_.empty() : plain_.back() == ' ' || plain_.back() == '(';
  }

  /// `isMarked`: the comment says that it is code, so it need not look like it.
  [[nodiscard]] std::optional<SourceText> linkTo(std::string_view name, bool isMarked) const {
    if (name.size() > kLongestSpan) return std::nullopt;
    const bool isCode = isMarked || looksLikeCode(name);
    if (isCode || (name.size() > 1 && isCapital(name[0]))) {
      if (const JavaClass* type = links_->findClass(std::string(name), *from_)) {
        return type == from_ ? std::nullopt : std::optional<SourceText>(type->name);
      }
    }
    return isCode ? links_->findMember(std::string(name), *from_) : std::nullopt;
  }

  void emitLink(const SourceText& target, std::string_view label) {
    const bool isImplied = target.plain() == label || target.plain() == '#' + std::string(label);
    emit("{@link " + target + (isImplied ? "}" : fmt::format(" {}}}", label)));
  }

  void name(bool isMarked) {
    const std::string_view word = take(leadingName(rest_).size());
    // A file's name, or a member of something else.
    const bool isPart = plain_.ends_with('.') || plain_.ends_with('/') || plain_.ends_with("->") ||
                        (rest_.size() > 1 && rest_[0] == '.' && isLetter(rest_[1]));
    const auto target = isPart ? std::nullopt : linkTo(word, isMarked || rest_.starts_with('('));
    const std::string label =
        std::string(word) + std::string(take(rest_.starts_with("()") ? 2 : 0));
    if (target) {
      emitLink(*target, label);
    } else if (isMarked) {
      emit(codeSpan(label));
    } else {
      plain_ += label;
    }
  }

  /// Doxygen's `#name` asks for a link, and `%Name` for none.
  bool markedName() {
    if (!startsWord()) return false;
    const std::string_view word = leadingName(rest_.substr(1));
    if (rest_[0] == '%' && !word.empty() &&
        links_->findClass(std::string(word), *from_) != nullptr) {
      plain_ += take(word.size() + 1).substr(1);
      return true;
    }
    if (rest_[0] != '#' || word.empty() || !linkTo(word, true)) return false;
    take(1);
    name(true);
    return true;
  }

  void code(std::string_view text) {
    const std::string_view word = leadingName(text);
    const std::string_view after = text.substr(word.size());
    const bool isName = !word.empty() && (after.empty() || after == "()");
    if (const auto target = isName ? linkTo(word, !after.empty()) : std::nullopt) {
      emitLink(*target, text);
    } else {
      emit(codeSpan(text));
    }
  }

  void emphasis(std::string_view element, std::string_view text) {
    emit(fmt::format("<{0}>{1}</{0}>", element, escapedHtml(text)));
  }

  /// Stars are emphasis only around words: not in `char *a, *b` or `2 * x * y`.
  [[nodiscard]] bool isStarred(std::string_view inside, std::string_view after) const {
    return startsWord() && isWordCharacter(inside.front()) && inside.back() != ' ' &&
           inside.back() != '(' && (after.empty() || !isWordCharacter(after[0])) &&
           inside.find_first_of("*=\"") == kNone;
  }

  bool span() {
    for (const Span& span : kSpans) {
      if (!rest_.starts_with(span.open)) continue;
      const std::string_view ahead = rest_.substr(span.open.size(), kLongestSpan);
      const size_t end = ahead.find(span.close);
      const std::string_view inside = ahead.substr(0, end);
      if (end == kNone || trimmed(inside).empty() ||
          (span.open[0] == '*' && !isStarred(inside, ahead.substr(end + span.close.size())))) {
        continue;
      }
      take(span.open.size() + end + span.close.size());
      span.element == "code" ? code(trimmed(inside)) : emphasis(span.element, inside);
      return true;
    }
    return false;
  }

  bool command() {
    if (rest_.size() < 2 || (rest_[0] != '\\' && rest_[0] != '@')) return false;
    if (rest_[0] == '\\' && std::string_view("@&$#<>%").find(rest_[1]) != kNone) {
      plain_ += take(2).substr(1);
      return true;
    }
    const std::string_view word = leadingWord(rest_.substr(1));
    const std::string_view after = rest_.substr(word.size() + 1, kLongestSpan);
    if (!startsWord() || !after.starts_with(' ')) return false;
    if (word == "link") return labelledLink(after);
    std::string_view argument = after.substr(1, after.find(' ', 1) - 1);
    argument = argument.substr(0, argument.find_last_not_of(".,;:") + 1);
    if (argument.ends_with(')') && argument.find('(') == kNone) argument.remove_suffix(1);
    if (argument.empty() || argument.size() > kLongestSpan / 2) return false;
    if (word == "ref" && !leadingName(argument).empty()) {
      take(word.size() + 2);
      name(true);
      return true;
    }
    if (word == "c") {
      code(argument);
    } else if (word == "p" || word == "a") {
      emit(codeSpan(argument));
    } else if (word == "b" || word == "e" || word == "em") {
      emphasis(word == "b" ? "b" : "i", argument);
    } else {
      return false;
    }
    take(word.size() + 2 + argument.size());
    return true;
  }

  /// What follows `\link`: a name, perhaps a label, and `\endlink`.
  bool labelledLink(std::string_view after) {
    constexpr std::string_view kEnd = "endlink";
    const size_t end = after.find(kEnd);
    if (end == kNone || (after[end - 1] != '\\' && after[end - 1] != '@')) return false;
    const std::string_view inside = trimmed(after.substr(0, end - 1));
    code(trimmed(inside.substr(inside.find(' ') + 1)));
    take(after.data() - rest_.data() + end + kEnd.size());
    return true;
  }

  void emitAddress(std::string_view address, std::string_view label) {
    emit(fmt::format("<a href=\"{}\">{}</a>", escapedHtml(address), escapedHtml(label)));
  }

  bool address() {
    const std::string_view found = take(leadingAddress(rest_).size());
    if (!found.empty()) emitAddress(found, found);
    return !found.empty();
  }

  bool markdownLink() {
    if (rest_[0] != '[') return false;
    const size_t end = rest_.substr(0, kLongestSpan).find(']');
    if (end == kNone || rest_.substr(end, 2) != "](") return false;
    const std::string_view label = trimmed(rest_.substr(1, end - 1));
    const std::string_view target = leadingAddress(rest_.substr(end + 2));
    if (label.empty() || target.empty() ||
        !rest_.substr(end + 2 + target.size()).starts_with(')')) {
      return false;
    }
    emitAddress(target, label);
    take(end + target.size() + 3);
    return true;
  }

  bool literalHtml() {
    return std::ranges::any_of(std::array{"&lt;", "&gt;", "&amp;", "&quot;", "<br>"},
                               [&](std::string_view html) {
                                 if (!rest_.starts_with(html)) return false;
                                 emit(std::string(take(html.size())));
                                 return true;
                               });
  }

  /// Javadoc would end the summary at the space after it.
  bool abbreviation() {
    return std::ranges::any_of(std::array{"e.g. ", "i.e. ", "E.g. ", "I.e. ", "vs. ", "cf. "},
                               [&](std::string_view words) {
                                 if (!rest_.starts_with(words)) return false;
                                 emit(std::string(trimmed(take(words.size()))) + "&nbsp;");
                                 return true;
                               });
  }

  std::string_view rest_;
  const JavadocLinks* links_;
  const JavaClass* from_;
  SourceText html_;
  std::string plain_;  // follows `html_`, and is not escaped yet
};

}  // namespace

std::string escapedHtml(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    if (c == '<' || c == '>' || c == '&') {
      html += c == '&' ? "&amp;" : fmt::format("&{}t;", c == '<' ? 'l' : 'g');
    } else if (c == '@' || c == '\\' || (c == '/' && (html.empty() || html.back() == '*'))) {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else {
      html += c;
    }
  }
  return html;
}

std::string codeSpan(std::string_view text) {
  const std::string code(trimmed(printable(text)));
  if (code.empty()) return {};
  return fitsInCodeTag(code) ? "{@code " + code + '}' : "<code>" + escapedHtml(code) + "</code>";
}

std::vector<std::string> codeBlock(std::string_view code) {
  const bool fits = fitsInCodeTag(code);
  std::vector<std::string> lines{fits ? "<pre>{@code" : "<pre>"};
  for (size_t start = 0; start <= code.size();) {
    const std::string_view line = code.substr(start, code.find('\n', start) - start);
    lines.push_back(fits ? printable(line) : escapedHtml(line));
    start += line.size() + 1;
  }
  lines.emplace_back(fits ? "}</pre>" : "</pre>");
  return lines;
}

std::string renderSentence(std::string_view text) {
  std::string html;
  while (true) {
    const size_t open = text.find('`');
    const size_t close = open == kNone ? kNone : text.find('`', open + 1);
    if (close == kNone) return html + escapedHtml(text);
    html += escapedHtml(text.substr(0, open)) + codeSpan(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
}

SourceText renderInline(std::string_view text, const JavadocLinks& links, const JavaClass& from) {
  return InlineRenderer(text, links, from).render();
}

}  // namespace cxxtract
