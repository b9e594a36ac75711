#include "cli/host/argument_files.h"

#include <random>

#include "tests/unit/cli/scratch.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using ArgumentFiles = InScratchFolder;

std::vector<std::string> wordsOf(std::string_view bytes) {
  writeFile("args", bytes);
  std::vector<std::string> filesRead;
  return expandArgumentFiles({"@args"}, filesRead);
}

std::string randomText(std::mt19937& random, std::string_view alphabet) {
  std::string text(random() % 12, ' ');
  for (char& c : text) {
    c = alphabet[random() % alphabet.size()];
  }
  return text;
}

TEST_F(ArgumentFiles, HaveQuotesCommentsAndContinuedLines) {
  EXPECT_THAT(wordsOf("# all\n-I 'my dir' \\\n -DA=\"x y\" a#b # rest\n c\\ d e\\f"),
              ElementsAre("-I", "my dir", "-DA=x y", "a#b", "c d", "e\\f"));
}

TEST_F(ArgumentFiles, ReadAlikeHoweverTheyWereSaved) {
  using std::string_view_literals::operator""sv;
  for (const std::string_view saved :
       {"a\r\né\r\n"sv, "\xEF\xBB\xBF\x61\né"sv, "a\ré\r"sv, "\xFF\xFE\x61\0\r\0\n\0\xE9\0"sv,
        "\xFE\xFF\0a\0 \0\xE9"sv}) {
    EXPECT_THAT(wordsOf(saved), ElementsAre("a", "é"));
  }
}

TEST_F(ArgumentFiles, NestButNotInThemselves) {
  writeFile("inner", "b");
  EXPECT_THAT(wordsOf("a @inner @inner"), ElementsAre("a", "b", "b"));
  EXPECT_THAT([] { wordsOf("@./args"); }, refusesWith("includes itself"));
}

TEST_F(ArgumentFiles, NameTheLineOfAnOpenQuote) {
  EXPECT_THAT([] { wordsOf("a\n'b"); }, refusesWith("args:2: the quote ' is never closed"));
}

TEST_F(ArgumentFiles, GiveBackAnyQuotedWord) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 20000; ++i) {
    const std::string word = randomText(random, "a \t'\"\\#@é");
    ASSERT_THAT(splitWords(quoteWord(word) + " end", "test"), ElementsAre(word, "end"));
  }
}

TEST_F(ArgumentFiles, CompileFlagsAreOneToALine) {
  writeFile("compile_flags.txt", "-xc++\r\n\r\n-I my dir\r\n-DA=b c\r\n");
  EXPECT_THAT(readCompileFlags("compile_flags.txt"),
              ElementsAre("-xc++", "-I", "my dir", "-DA=b c"));
}

}  // namespace
}  // namespace cxxtract
