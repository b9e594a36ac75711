#include "cli/host/argument_files.h"
#include "cli/options/command_line.h"
#include "cli/options/compiler_flags.h"
#include "tests/unit/cli/scratch.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using CommandLine = InScratchFolder;
using Configuration = InScratchFolder;

Options parse(const std::string& line) {
  return std::get<Options>(parseCommandLine(splitWords(line, "test")));
}

Options resolved(Options options) {
  resolveCompilerFlags(options, ".");
  return options;
}

Options configure(const std::string& toml, const std::string& line = "a.h") {
  writeFile("conf/c.toml", toml);
  return parse("--config conf/c.toml " + line);
}

TEST_F(CommandLine, HasDefaults) {
  const Options options = parse("dir/Shapes.hpp");
  EXPECT_EQ(options.javaPackage, "shapes");
  EXPECT_EQ(options.name, "shapes");
  EXPECT_EQ(options.output, "out");
  EXPECT_EQ(options.globalsName, "Globals");
  EXPECT_EQ(parse("a.h -t com.example.geo").name, "geo");
}

TEST_F(CommandLine, TakesOneValueForEachOption) {
  const Options options = resolved(
      parse("-lz a.h -l m b.h -DX=1,2 -D [Y] --instantiate f(a,b) c.h -std=c++17 -- -O2 -w"));
  EXPECT_THAT(options.headers, ElementsAre("a.h", "b.h", "c.h"));
  EXPECT_THAT(options.libraries, ElementsAre("z", "m"));
  EXPECT_THAT(options.instantiations, ElementsAre("f(a,b)"));
  EXPECT_THAT(options.flags, ElementsAre("-DX=1,2", "-D[Y]", "-O2", "-w"));
  EXPECT_EQ(options.standard, "c++17");
}

TEST_F(CommandLine, KnowsTheOptionsOfJextract) {
  const Options options = parse(
      "--include-dir i --define-macro D --library z --target-package p --header-class-name Z "
      "--include-function f --include-struct s --use-system-load-library a.h");
  EXPECT_THAT(options.includeFolders, ElementsAre("i"));
  EXPECT_THAT(options.includes, ElementsAre("f", "s"));
  EXPECT_EQ(options.globalsName, "Z");
}

TEST_F(CommandLine, RefusesWhatCannotWork) {
  EXPECT_THAT([] { parse("-l z"); }, refusesWith("no header"));
  EXPECT_THAT([] { parse("a.h --ouptut o"); }, refusesWith("Did you mean '--output'?"));
  EXPECT_THAT([] { parse("a.h -Wall"); }, refusesWith("go after '--'"));
  EXPECT_THAT([] { parse("a.h -t"); }, refusesWith("--target-package"));
  EXPECT_THAT([] { parse("a.h -t my.class"); }, refusesWith("not a valid Java package"));
  EXPECT_THAT([] { parse("a.h --name ../x"); }, refusesWith("cannot name the outputs"));
  EXPECT_THAT([] { parse("a.h --language rust"); }, refusesWith("c or c++"));
  EXPECT_THAT([] { parse("a.h --header-class-name a-b"); }, refusesWith("class name"));
  EXPECT_THAT([] { parse("@absent"); }, refusesWith("cannot read absent"));
}

TEST_F(CommandLine, OutranksCompileFlags) {
  fs::create_directories("first");
  fs::create_directories("second");
  writeFile("compile_flags.txt", "-xc++\n-std=c++11\n-I\nsecond\n-DA=1\n");
  Options options = parse("a.h --std c++17 -I first -DA=2");
  resolveCompilerFlags(options, ".");
  EXPECT_EQ(options.language, "c++");
  EXPECT_EQ(options.standard, "c++17");
  EXPECT_THAT(options.flags, ElementsAre("-I" + fs::absolute("first").string(),
                                         "-I" + fs::absolute("second").string(), "-DA=1", "-DA=2"));
}

TEST_F(CommandLine, KeepsTheOrderOfMacros) {
  EXPECT_THAT(resolved(parse("a.h --flag=-UA -D A -D B -- -U B")).flags,
              ElementsAre("-UA", "-DA", "-DB", "-U", "B"));
}

TEST_F(CommandLine, LetsLinkFlagsGovernTheLibrariesThatFollow) {
  const Options options =
      resolved(parse("a.h -l a --link-flag=-Wl,--push-state,--whole-archive,-Bstatic -l b "
                     "--link-flag=-Wl,c.a,--pop-state -l d -- -Xlinker --whole-archive e.a "
                     "-Wl,--no-whole-archive,-soname -Wl,f.so -lg"));
  EXPECT_THAT(options.libraries, ElementsAre("a", ":libb.a", "./c.a", "d", "./e.a", "g"));
  EXPECT_THAT(options.wholeArchives, ElementsAre("./c.a", "./e.a", ":libb.a"));
  EXPECT_THAT(options.linkFlags, ElementsAre("-Xlinker", "-soname", "-Xlinker", "f.so"));
  EXPECT_THAT(options.flags, ElementsAre());
}

TEST_F(CommandLine, ReadsPackagesAsAShellWould) {
  const fs::path folder = fs::absolute("my packages");
  writeFile(folder / "top.pc",
            "Name: top\nDescription:\nVersion: 1\nRequires: base >= 1\n"
            "Cflags: -DSIZE=4*8 -DOWN=1\nLibs: -Wl,--whole-archive -lt -Wl,--no-whole-archive\n");
  writeFile(folder / "base.pc", "Name: base\nDescription:\nVersion: 1\nLibs: /opt/R&D/libb.a\n");
  setenv("PKG_CONFIG_PATH", folder.c_str(), 1);
  const Options options = resolved(parse("a.h -l a -DOWN=2 --pkg-config top -l z"));
  unsetenv("PKG_CONFIG_PATH");
  EXPECT_THAT(options.flags, ElementsAre("-DSIZE=4*8", "-DOWN=1", "-DOWN=2"));
  EXPECT_THAT(options.libraries, ElementsAre("a", "t", "/opt/R&D/libb.a", "z"));
  EXPECT_THAT(options.wholeArchives, ElementsAre("t"));
  EXPECT_THAT(options.filesRead, ElementsAre(folder / "top.pc", folder / "base.pc"));
}

TEST_F(Configuration, KeepsTheOrderOfKeysAndOfInlineRules) {
  const Options options = configure(
      "link-flag = '-Wl,-Bstatic'\nlibrary = 'z'\nrules = { b = { exclude = true }, a = {} }");
  EXPECT_THAT(resolved(options).libraries, ElementsAre(":libz.a"));
  EXPECT_EQ(options.rules.at(0).pattern, "b");
}

TEST_F(Configuration, HasPathsFromItsOwnFolder) {
  writeFile("conf/own.h", "");
  const Options options = configure(
      "header = ['own.h', 'zlib.h']\ninclude-dir = 'inc'\nlibrary = 'z'\nbundle = true", "");
  EXPECT_THAT(options.headers, ElementsAre("conf/own.h", "zlib.h"));
  EXPECT_THAT(options.includeFolders, ElementsAre("conf/inc"));
  EXPECT_THAT(options.linkLine, ElementsAre("-l", "z"));
  EXPECT_TRUE(options.bundle);
}

TEST_F(Configuration, GivesWayToTheCommandLine) {
  const Options options = configure("target-package = 'p'\nlibrary = ['z']", "a.h -t q -l m");
  EXPECT_EQ(options.javaPackage, "q");
  EXPECT_THAT(resolved(options).libraries, ElementsAre("z", "m"));
}

TEST_F(Configuration, HasRulesInTheirOrder) {
  const std::vector<Rule> rules =
      configure(
          "\xEF\xBB\xBF[rules]\r\n"
          "'z::make' = { result = 'owned', free = 'drop', keeps = [] }\r\n"
          "'a::*' = { adopts = 1, length = { data = 'size', v = 3 } }\r\n")
          .rules;
  ASSERT_EQ(rules.size(), 2);
  EXPECT_EQ(rules[0].pattern, "z::make");
  EXPECT_EQ(rules[0].result, Rule::Ownership::Owned);
  EXPECT_EQ(rules[0].free, "drop");
  EXPECT_EQ(rules[0].keeps, std::vector<std::string>());
  EXPECT_EQ(rules[1].position.line, 3);
  EXPECT_EQ(rules[1].keeps, std::nullopt);
  EXPECT_THAT(rules[1].adopts, ElementsAre("1"));
  EXPECT_THAT(rules[1].lengths, ElementsAre(Pair("data", "size"), Pair("v", "3")));
}

TEST_F(Configuration, NamesTheLineAndTheFixOfAMistake) {
  EXPECT_THAT([] { configure("\nlibary = 'z'"); },
              refusesWith("conf/c.toml:2: unknown option 'libary'. Did you mean 'library'?"));
  EXPECT_THAT([] { configure("[rules]\nf = { keep = 'x' }"); },
              refusesWith("Did you mean 'keeps'?"));
  EXPECT_THAT([] { configure("[rules]\nf = { result = 'mine' }"); }, refusesWith("\"borrowed\""));
  EXPECT_THAT([] { configure("[rules]\nlibrary = 'z'"); }, refusesWith("options go above [rules]"));
  EXPECT_THAT([] { configure("debug = 'yes'"); }, refusesWith("true or false"));
  EXPECT_THAT([] { configure("name = \n"); }, refusesWith("c.toml:1:8"));
}

TEST_F(CommandLine, PrintsHelpWithEveryOption) {
  const std::string help = std::get<PrintRequest>(parseCommandLine({"--help"})).text;
  for (const OptionSpec& spec : optionSpecs()) {
    EXPECT_THAT(help, HasSubstr(spec.aliases));
  }
  EXPECT_THAT(help, HasSubstr("cxxtract tinyxml2.h -l tinyxml2"));
}

}  // namespace
}  // namespace cxxtract
