// Files of words: @argfiles and compile_flags.txt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/host/files.h"

namespace cxxtract {

/// Splits at white space. Quotes hold a word together, and `#` at a word's start begins a comment.
/// `origin` names the text in an error.
std::vector<std::string> splitWords(std::string_view text, const std::string& origin);

/// The reverse of splitWords, for one word.
std::string quoteWord(const std::string& word);

/// Replaces each `@FILE` with its words, and adds the file to `filesRead`.
std::vector<std::string> expandArgumentFiles(const std::vector<std::string>& words,
                                             std::vector<std::string>& filesRead);

/// The flags of a compile_flags.txt, which has one on each line.
std::vector<std::string> readCompileFlags(const fs::path& file);

}  // namespace cxxtract
