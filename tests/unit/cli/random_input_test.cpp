#include <fnmatch.h>

#include <random>

#include "cli/host/argument_files.h"
#include "contracts/rules/rule_book.h"
#include "tests/unit/cli/scratch.h"

namespace cxxtract {
namespace {

class RandomInput : public InScratchFolder {
 protected:
  std::string textOf(const std::vector<std::string>& pieces) {
    std::string text;
    for (auto count = random_() % 9; count > 0; --count) text += pieces[random_() % pieces.size()];
    return text;
  }

 private:
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed)
};

TEST_F(RandomInput, GlobsMatchAsTheCLibrarysDo) {
  for (int i = 0; i < 100000; ++i) {
    const std::string glob = textOf({"a", "b", "::", "*", "*", "?"});
    const std::string name = textOf({"a", "b", "::", "*"});
    ASSERT_EQ(matchesGlob(glob, name), fnmatch(glob.c_str(), name.c_str(), 0) == 0)
        << glob << " on " << name;
  }
}

TEST_F(RandomInput, ArgumentFilesGiveWordsOrNameTheFault) {
  for (int i = 0; i < 5000; ++i) {
    writeFile("args", textOf({"a", " ", "\n", "\r", "\\", "\"", "'", "#", "@args", "\xFF\xFE",
                              "\xFE\xFF", "\xEF\xBB\xBF", "\xD8", std::string(1, '\0')}));
    try {
      std::vector<std::string> filesRead;
      expandArgumentFiles({"@args"}, filesRead);
      ASSERT_THAT(filesRead, testing::SizeIs(1));
    } catch (const UserError& error) {
      ASSERT_THAT(error.what(), testing::HasSubstr("args"));
    }
  }
}

TEST_F(RandomInput, RulePatternsMatchOrNameTheirLine) {
  Api api;
  Type& integer = api.types.emplace_back();
  integer.display = "int";
  Function& function = api.functions.emplace_back();
  function.name = function.qualifiedName = "f";
  function.result = &integer;
  function.parameters = {{.type = &integer}};
  int matches = 0;
  for (int i = 0; i < 5000; ++i) {
    const Rule rule{.pattern = textOf({"f", "f(", "(", ")", "int", "int)", "*", " ", "::", ",",
                                       "operator()", "const", "{", "\\", "\xFF"}),
                    .position = {"rules.toml", 3},
                    .exclude = true};
    try {
      ASSERT_TRUE(RuleBook(api, {rule}).skipOf(function)) << rule.pattern;
      ++matches;
    } catch (const UserError& error) {
      ASSERT_THAT(error.what(), testing::StartsWith("rules.toml:3"));
    }
  }
  EXPECT_GT(matches, 0);
}

}  // namespace
}  // namespace cxxtract
