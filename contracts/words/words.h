// Takes a name apart into words.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace cxxtract {

using WordList = std::initializer_list<std::string_view>;

/// `getHTTPCode_v2` gives get, http, code, v2.
std::vector<std::string> wordsOf(std::string_view name);

std::vector<std::string> wordsWithout(std::string_view name, WordList unwanted);

bool hasWord(std::string_view name, WordList words);

/// Whether the whole text is in the list.
bool isOneOf(std::string_view text, WordList words);

/// Whether two words may be the singular and the plural of one: `vertex` and `vertices`.
bool haveOneStem(std::string_view one, std::string_view many);

}  // namespace cxxtract
