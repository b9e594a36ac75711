#include "contracts/words/words.h"

#include <algorithm>

#include "model/text.h"

namespace cxxtract {

std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  bool inWord = false;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool endsAcronym = i + 1 < name.size() && isLowerCase(name[i + 1]);
    const bool startsWord =
        i > 0 && isUpperCase(name[i]) && (!isUpperCase(name[i - 1]) || endsAcronym);
    if (!isAlphanumeric(name[i])) {
      inWord = false;
      continue;
    }
    if (!inWord || startsWord) words.emplace_back();
    inWord = true;
    words.back() += lowerCase(name.substr(i, 1));
  }
  return words;
}

std::vector<std::string> wordsWithout(std::string_view name, WordList unwanted) {
  std::vector<std::string> words = wordsOf(name);
  std::erase_if(words, [&](const std::string& word) { return isOneOf(word, unwanted); });
  return words;
}

bool hasWord(std::string_view name, WordList words) {
  return std::ranges::any_of(wordsOf(name),
                             [&](const std::string& word) { return isOneOf(word, words); });
}

bool isOneOf(std::string_view text, WordList words) {
  return std::ranges::find(words, text) != words.end();
}

bool haveOneStem(std::string_view one, std::string_view many) {
  constexpr size_t kStem = 4;
  return one.substr(0, kStem) == many.substr(0, kStem) || std::string(one) + 's' == many;
}

}  // namespace cxxtract
