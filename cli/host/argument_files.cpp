#include "cli/host/argument_files.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "model/basics.h"

namespace cxxtract {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f\v";
constexpr std::string_view kEscapable = " \"'\\#";

/// A backslash escapes only what needs it, so a continued line and a Windows path both survive.
std::string takeWord(llvm::StringRef& line, const std::string& where) {
  std::string word;
  char quote = 0;
  for (; !line.empty() && (quote != 0 || !llvm::isSpace(line.front())); line = line.drop_front()) {
    const char c = line.front();
    if (c == '\\' && quote != '\'' && line.size() > 1 && llvm::is_contained(kEscapable, line[1])) {
      line = line.drop_front();
      word += line.front();
    } else if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else {
      word += c;
    }
  }
  if (quote != 0) {
    throw UserError(fmt::format("{}: the quote {} is never closed.", where, quote));
  }
  return word;
}

std::vector<llvm::StringRef> splitLines(llvm::StringRef text) {
  const auto lines = llvm::split(text, text.contains('\n') ? "\n" : "\r");
  return {lines.begin(), lines.end()};
}

void expand(const std::vector<std::string>& words, std::vector<fs::path>& open,
            std::vector<std::string>& filesRead, std::vector<std::string>& result) {
  for (const std::string& word : words) {
    if (!word.starts_with('@')) {
      result.push_back(word);
      continue;
    }
    const std::string name = word.substr(1);
    const std::vector<std::string> inner = splitWords(readText(name), name);
    const fs::path file = fs::absolute(name).lexically_normal();
    if (llvm::is_contained(open, file)) {
      throw UserError(fmt::format("{} includes itself. Remove '{}' from it.", name, word));
    }
    if (fs::is_regular_file(file)) {
      filesRead.push_back(file);
    }
    open.push_back(file);
    expand(inner, open, filesRead, result);
    open.pop_back();
  }
}

}  // namespace

std::vector<std::string> splitWords(std::string_view text, const std::string& origin) {
  std::vector<std::string> words;
  unsigned number = 0;
  for (llvm::StringRef line : splitLines(text)) {
    const std::string where = fmt::format("{}:{}", origin, ++number);
    for (line = line.trim(); !line.empty() && line != "\\" && line.front() != '#';
         line = line.ltrim()) {
      words.push_back(takeWord(line, where));
    }
  }
  return words;
}

std::string quoteWord(const std::string& word) {
  if (!word.empty() && word.find_first_of(kEscapable) == std::string::npos &&
      word.find_first_of(kSpaces) == std::string::npos) {
    return word;
  }
  return (std::ostringstream() << std::quoted(word)).str();
}

std::vector<std::string> expandArgumentFiles(const std::vector<std::string>& words,
                                             std::vector<std::string>& filesRead) {
  std::vector<fs::path> open;
  std::vector<std::string> result;
  expand(words, open, filesRead, result);
  return result;
}

std::vector<std::string> readCompileFlags(const fs::path& file) {
  const std::string text = readText(file);
  std::vector<std::string> flags;
  for (llvm::StringRef line : splitLines(text)) {
    line = line.trim();
    if (line.empty() || line.starts_with("#")) {
      continue;
    }
    // People write `-I include` on one line, which a compiler would take for a folder " include".
    const auto [flag, value] = line.split(' ');
    if (!value.empty() &&
        llvm::is_contained({"-I", "-D", "-U", "-x", "-isystem", "-iquote", "-include"}, flag)) {
      flags.push_back(flag.str());
      line = value.ltrim();
    }
    flags.push_back(line.str());
  }
  return flags;
}

}  // namespace cxxtract
