#include "metadata/source/java_wrapping.h"

namespace cxxtract {
namespace {

constexpr std::string_view kContinuation = "    ";

/// Cuts after each comma that is at most so deep in brackets, and not in a string.
std::vector<std::string_view> cutAtCommas(std::string_view code, int deepest) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  int depth = 0;
  bool inString = false;
  for (size_t i = 0; i < code.size(); ++i) {
    const char c = code[i];
    if (c == '"') inString = !inString;
    if (inString) {
      if (c == '\\') ++i;
    } else if (c == '(' || c == '{') {
      ++depth;
    } else if (c == ')' || c == '}') {
      --depth;
    } else if (code.substr(i, 2) == ", " && depth <= deepest) {
      parts.push_back(code.substr(start, i + 1 - start));
      start = i + 2;
    }
  }
  parts.push_back(code.substr(start));
  return parts;
}

/// Puts as many parts on each line as fit.
void fill(const std::vector<std::string_view>& parts, const std::string& indent, size_t width,
          std::vector<std::string>& lines) {
  lines.push_back(indent + std::string(parts.front()));
  for (size_t i = 1; i < parts.size(); ++i) {
    if (lines.back().size() + 1 + parts[i].size() > width) {
      lines.push_back(indent + std::string(kContinuation));
    } else {
      lines.back() += ' ';
    }
    lines.back() += parts[i];
  }
}

}  // namespace

std::vector<std::string> wrapJava(std::string_view code, size_t width) {
  if (code.size() <= width) return {std::string(code)};
  std::vector<std::string> lines;
  const size_t open = code.find('(');
  if (!code.starts_with('@') || open == std::string_view::npos) {
    fill(cutAtCommas(code, 1), "", width, lines);
    return lines;
  }
  lines.emplace_back(code.substr(0, open + 1));
  for (const std::string_view element : cutAtCommas(code.substr(open + 1), 0)) {
    fill(cutAtCommas(element, 1), std::string(kContinuation), width, lines);
  }
  return lines;
}

}  // namespace cxxtract
