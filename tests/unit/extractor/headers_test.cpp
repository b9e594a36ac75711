#include <llvm/ADT/StringExtras.h>

#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Headers = Extraction;

TEST_F(Headers, AreFoundOnTheIncludePath) {
  const std::string path = write("include/lib/a.hpp", "int f();");
  options.flags = {"-I", std::filesystem::relative(folder / "include")};
  options.headers = {"<lib/a.hpp>"};
  api = extract(options);
  EXPECT_THAT(api.compilation.headers, ElementsAre(path));
  EXPECT_THAT(api.compilation.flags,
              ElementsAre("-std=gnu++20", "-I" + (folder / "include").string()));
  EXPECT_THAT(api.filesRead, ElementsAre(path));
}

TEST_F(Headers, AMissingOneIsNamed) {
  options.headers = {"no/such.h"};
  EXPECT_THAT([&] { extract(options); }, testing::ThrowsMessage<UserError>(AllOf(
                                             HasSubstr("'no/such.h' not found"), HasSubstr("-I"))));
}

TEST_F(Headers, AMissingIncludeNamesTheFolderThatHasIt) {
  write("include/lib/b.hpp", "");
  EXPECT_THAT(failure("\n#include <lib/b.hpp>\n", "include/lib/a.hpp"),
              AllOf(HasSubstr("a.hpp:2"), HasSubstr("-I " + (folder / "include").string())));
}

TEST_F(Headers, ASyntaxErrorIsClangs) {
  EXPECT_THAT(failure("int f()\nint g();\n"), AllOf(HasSubstr("lib.hpp:1"), HasSubstr("expected")));
  EXPECT_THAT(failure("int class;\nint f(;\n", "c.h"), HasSubstr("c.h:2"));
  EXPECT_THAT(failure("namespace a {\n"), HasSubstr("expected '}'"));
}

TEST_F(Headers, OneThatIncludesItselfIsExplained) {
  EXPECT_THAT(failure("#include \"lib.hpp\"\n"),
              AllOf(HasSubstr("includes itself"), HasSubstr("#pragma once")));
  EXPECT_THAT(failure("struct A {};\n#include \"lib.hpp\"\n"), HasSubstr("includes itself"));
}

TEST_F(Headers, ABadFlagIsNamed) {
  options.standard = "c++99";
  EXPECT_THAT(failure("int f();"), HasSubstr("c++99"));
}

TEST_F(Headers, AnotherStandardIsUsedAndNoted) {
  parse("int f(int concept);");
  EXPECT_THAT(api.compilation.flags, ElementsAre("-std=gnu++17"));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("gnu++17")));
}

TEST_F(Headers, TheLanguageFollowsTheContentsAndTheLibrary) {
  const auto languageOf = [&](const std::string& text) {
    parse(text, "lib.h");
    return api.compilation.language;
  };
  EXPECT_EQ(languageOf("int f(int new);"), Language::C);
  EXPECT_EQ(languageOf("int f(int);"), Language::C);
  EXPECT_EQ(languageOf("int f(int&);"), Language::Cxx);
  EXPECT_EQ(languageOf("inline int f(int x) { return x; }"), Language::Cxx);
  EXPECT_EQ(languageOf("#ifdef __cplusplus\nstruct A { int f(); };\n#endif\n"), Language::Cxx);
  options.isDefined = [](const std::string& symbol) { return symbol == "_Z1fi"; };
  EXPECT_EQ(languageOf("int f(int);"), Language::Cxx);
  EXPECT_THAT(notes, IsEmpty());
}

TEST_F(Headers, OwnOnesAreNamedQuotedOrInTheLibrarysFolder) {
  write("include/lib/part.h", "int part();");
  write("include/quoted.h", "int quoted();");
  write("include/other.h", "int other();");
  write("include/extra/more.h", "int more();");
  options.flags = {"-I" + (folder / "include").string()};
  options.ownHeaders = {"extra/*"};
  parse(
      "#include <lib/part.h>\n#include \"quoted.h\"\n#include <other.h>\n#include "
      "<extra/more.h>\n#include \"stdio.h\"\n",
      "include/lib.hpp");
  EXPECT_THAT(signatures("*"), ElementsAre("int part()", "int quoted()", "int more()"));
}

TEST_F(Headers, AsWindowsEditorsSaveThem) {
  parse("\xEF\xBB\xBF/// caf\xE9\r\nint f();\r\nint g();  // after\r\n", "my libé.H");
  EXPECT_EQ(function("f").comment, "/// café");
  EXPECT_EQ(function("g").comment, "// after");
  EXPECT_EQ(function("g").position.line, 3U);
}

TEST_F(Headers, EveryLineEndGivesTheSameComments) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    parse(llvm::join(Strings{"#define SUM (1 + \\", "2)", "int f();", "/** One", " two */",
                             "int g(int n = 1 +", "2);", ""},
                     end));
    EXPECT_EQ(variable("SUM").constant, Constant(std::int64_t{3}));
    EXPECT_EQ(variable("SUM").comment + function("f").comment, "");
    EXPECT_EQ(function("g").comment, "/** One\n two */");
    EXPECT_EQ(function("g").parameters.at(0).defaultArgument, "1 +\n2");
    EXPECT_EQ(function("g").position.line, 6U);
  }
}

TEST_F(Headers, Utf16IsNamed) {
  const std::string text("i\0n\0t\0 \0x\0;\0", 12);
  for (const std::string mark : {"\xFF\xFE", ""}) {
    EXPECT_THAT(failure(mark + text), AllOf(HasSubstr("lib.hpp is UTF-16"), HasSubstr("UTF-8")));
  }
}

TEST_F(Headers, OneOfAnUnclearNameIsCOnlyIfItHasToBe) {
  options.isDefined = [](const std::string& symbol) { return symbol == "compiled"; };
  for (const char* name : {"LIB.H", "lib"}) {
    parse("struct A { int a; };", name);
    EXPECT_EQ(api.compilation.language, Language::Cxx);
    parse("int compiled(int);", name);
    EXPECT_EQ(api.compilation.language, Language::C);
    parse("int f(int new);", name);
    EXPECT_EQ(api.compilation.language, Language::C);
  }
}

}  // namespace
}  // namespace cxxtract
