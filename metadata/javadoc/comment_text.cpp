#include "metadata/javadoc/comment_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cxxtract {
namespace {

constexpr size_t kTabWidth = 4;
constexpr size_t kNone = std::string_view::npos;

/// Ranges of UTF-8, which sorts as its code points do.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kInvisible{{
    {"\xC2\x80", "\xC2\xA0"},
    {"\xE1\x9A\x80", "\xE1\x9A\x80"},
    {"\xE2\x80\x80", "\xE2\x80\x8B"},
    {"\xE2\x80\xA8", "\xE2\x80\xAF"},
    {"\xE2\x81\x9F", "\xE2\x81\xAF"},
    {"\xE3\x80\x80", "\xE3\x80\x80"},
    {"\xEF\xBB\xBF", "\xEF\xBB\xBF"},
}};

size_t invisibleLength(std::string_view text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first <= '\x7f') return first < ' ' || first == '\x7f' ? 1 : 0;
  for (const auto& [low, high] : kInvisible) {
    const std::string_view character = text.substr(0, low.size());
    if (character >= low && character <= high) return character.size();
  }
  return 0;
}

std::vector<std::string> splitLines(std::string_view text) {
  std::vector<std::string> lines(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\t') {
      lines.back().append(kTabWidth - (lines.back().size() % kTabWidth), ' ');
    } else if (text[i] != '\n' && text[i] != '\r') {
      lines.back() += text[i];
    } else if (text.substr(i, 2) != "\r\n") {
      lines.emplace_back();
    }
  }
  for (std::string& line : lines) {
    line = printable(line);
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

/// What follows `//` or `/*`, without the marks that make it documentation.
std::string_view afterMarks(std::string_view text, char mark) {
  const size_t size = text.size();
  while (text.starts_with(mark) || text.starts_with('!')) text.remove_prefix(1);
  if (text.starts_with('<') && (text.size() < size || text.starts_with("< ")))
    text.remove_prefix(1);
  return text;
}

std::vector<std::string> blockLines(std::string_view inside) {
  while (inside.ends_with('*')) inside.remove_suffix(1);
  std::vector<std::string> lines = splitLines(afterMarks(inside, '*'));
  const std::string first(trimmed(lines.front()));
  lines.erase(lines.begin());
  const auto hasStar = [](const std::string& line) { return trimmed(line).starts_with('*'); };
  const auto isBare = [&](const std::string& line) { return !line.empty() && !hasStar(line); };
  if (std::ranges::count_if(lines, hasStar) > std::ranges::count_if(lines, isBare)) {
    for (std::string& line : lines) {
      if (hasStar(line)) line.erase(0, line.find_first_not_of('*', line.find('*')));
    }
  }
  const bool startsBlank = !lines.empty() && lines.front().empty();
  dedent(lines);
  if (startsBlank) lines.emplace(lines.begin());
  lines.insert(lines.begin(), first);
  return lines;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = invisibleLength(text);
    result += length == 0 ? text.front() : ' ';
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool isDigit(char c) { return c >= '0' && c <= '9'; }

bool isWordCharacter(char c) { return isLetter(c) || isDigit(c) || c == '_'; }

std::string_view leadingWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isWordCharacter) - text.begin());
}

void dedent(std::vector<std::string>& lines) {
  const auto isBlank = [](const std::string& line) { return trimmed(line).empty(); };
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, isBlank));
  while (!lines.empty() && isBlank(lines.back())) lines.pop_back();
  size_t shared = kNone;
  for (const std::string& line : lines) shared = std::min(shared, line.find_first_not_of(' '));
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1).erase(0, shared);
}

std::vector<std::string> commentLines(std::string_view comment) {
  std::vector<std::string> lines;
  while (true) {
    comment.remove_prefix(std::min(comment.find_first_not_of(" \t\r\n"), comment.size()));
    if (comment.empty()) break;
    const bool isBlock = comment.starts_with("/*");
    if (isBlock || comment.starts_with("//")) comment.remove_prefix(2);
    const std::string_view inside =
        comment.substr(0, isBlock ? comment.find("*/") : comment.find_first_of("\r\n"));
    std::ranges::move(isBlock ? blockLines(inside) : splitLines(afterMarks(inside, '/')),
                      std::back_inserter(lines));
    comment.remove_prefix(std::min(inside.size() + (isBlock ? 2 : 0), comment.size()));
  }
  dedent(lines);
  return lines;
}

}  // namespace cxxtract
