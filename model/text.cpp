#include "model/text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include "model/basics.h"

namespace cxxtract {

std::optional<std::uint32_t> takeCodePoint(std::string_view& bytes) {
  const llvm::StringRef text = bytes;
  const llvm::UTF8* next = text.bytes_begin();
  llvm::UTF32 point = 0;
  const bool isValid = llvm::convertUTF8Sequence(&next, text.bytes_end(), &point,
                                                 llvm::strictConversion) == llvm::conversionOK;
  bytes.remove_prefix(isValid ? next - text.bytes_begin() : 1);
  return isValid ? std::optional(point) : std::nullopt;
}

size_t editDistance(std::string_view from, std::string_view to) {
  return llvm::StringRef(from).edit_distance_insensitive(to);
}

std::string suggestion(const std::string& word, const std::vector<std::string>& candidates) {
  const std::string* nearest = nullptr;
  unsigned limit = 2 + (word.size() / 3);
  for (const std::string& candidate : candidates) {
    const unsigned distance =
        llvm::StringRef(word).edit_distance_insensitive(candidate, true, limit);
    if (distance < limit) {
      limit = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : fmt::format(" Did you mean '{}'?", *nearest);
}

std::string includeLine(const std::string& name, HeaderName kind) {
  const bool isQuoted = kind == HeaderName::Path && name.find('"') == std::string::npos;
  if (name.empty() || name.find_first_of(isQuoted ? "\r\n" : ">\r\n") != std::string::npos) {
    throw UserError(fmt::format("an #include cannot name '{}'. Rename the file.", name));
  }
  return isQuoted ? "#include \"" + name + "\"\n" : "#include <" + name + ">\n";
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (isUpperCase(c)) c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string capitalised(std::string text) {
  if (!text.empty() && isLowerCase(text[0])) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace cxxtract
