#include <dlfcn.h>

#include "stubgen/host/file_bytes.h"
#include "tests/unit/stubgen/workbench.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;
using Linking = Workbench;

TEST_F(Linking, ShardsShareTheHeadersState) {
  header(R"(
    int runs = 0;
    int next() { return ++runs; }
    static int first = next();
    static int counter;
    static int local() { static int calls; return ++calls; }
    namespace { struct Registrar { Registrar() { runs += 10; } } registrar; }
    __attribute__((constructor)) static void start() { runs += 100; }
  )");
  stub("early", "return ++counter * 10 + local()");
  fillShard();
  stub("late", "return ++counter * 10 + local()");
  stub("state", "return first");
  stubs.symbols = {"runs", "_Z4nextv"};
  EXPECT_EQ(call("early"), 11);
  EXPECT_EQ(call("late"), 22);
  EXPECT_EQ(*static_cast<int*>(find("runs")), 111);
  EXPECT_EQ(call("state"), 101);
  EXPECT_NE(find("_Z4nextv"), nullptr);
}

TEST_F(Linking, DeferredCodeHasEachInlineFunctionOnce) {
  header("__attribute__((noinline)) inline long twice(long n) { return 2 * n; }");
  options.defersCode = true;
  stub("early", "return twice(n)");
  fillShard();
  stub("late", "return twice(n) + 1");
  EXPECT_EQ(call("early", 2), 4);
  EXPECT_EQ(call("late", 3), 7);
  EXPECT_EQ(shell("nm -j --defined-only $(find . -name 'stubs*.o') | grep twice"), "_Z5twicel\n");
}

TEST_F(Linking, ASingletonIsTheLibrarysOwnEvenIfThatWasLoadedFirst) {
  header("inline int& instance() { static int value; return value; }\nint bump();");
  write("library.cpp", "#include \"library.h\"\nint bump() { return ++instance(); }");
  shell("clang++ -shared -fPIC library.cpp -o libsingleton.so");
  ASSERT_NE(dlopen((folder / "libsingleton.so").c_str(), RTLD_NOW), nullptr);
  options.libraries = {"singleton"};
  stub("both", "bump(); bump(); return instance()");
  EXPECT_EQ(call("both"), 2);
}

TEST_F(Linking, SourcesShareASingletonWithTheLibrary) {
  header("inline int& instance() { static int value; return value; }\nint bump();\nint own();");
  write("library.cpp", "#include \"library.h\"\nint bump() { return ++instance(); }");
  shell("clang++ -shared -fPIC library.cpp -o libcommon.so");
  options.libraries = {"common"};
  options.sources = {
      write("own.cpp", "#include \"library.h\"\nint own() { return ++instance(); }")};
  stub("all", "bump(); own(); bump(); return instance()");
  EXPECT_EQ(call("all"), 3);
}

TEST_F(Linking, OnlyTheFinalPlanIsExported) {
  header("inline int twice(int n) { return 2 * n; }\nint helper() { return 1; }");
  stub("dropped", "return helper()");
  stub("kept", "return twice(n)");
  EXPECT_TRUE(probe());
  EXPECT_FALSE(probe());
  stubs.pieces.erase(stubs.pieces.begin());
  stub("added", "return helper()");
  link();
  EXPECT_EQ(shell("llvm-nm -DUj libtest_stubs.so | grep -v ^cxxtract_"), "added\nkept\n");
  EXPECT_STREQ(static_cast<const char*>(find("cxxtract_fingerprint")), "f00d");
}

TEST_F(Linking, CBindingsMixLanguages) {
  header("inline int class(int new) { return new + 1; }", Language::C);
  stub("inC", "return (long)&class ? class(n) : 0");
  Piece& other = stub("inCxx", "return sizeof(cxxtract::slot)");
  other.language = Language::Cxx;
  options.debug = true;
  EXPECT_EQ(call("inC", 1), 2);
  EXPECT_EQ(call("inCxx"), 8);
}

TEST_F(Linking, SymbolsComeFromArchivesScriptsAndSources) {
  header("int hidden(void); int scripted(void); int compiled(void);", Language::C);
  write("hidden.c", "int hidden(void) { return 1; }");
  write("scripted.c", "int scripted(void) { return 2; }");
  write("three.h", "#define THREE 3");
  write("libscript.so", "/* a script */ INPUT(libreal.so.1)");
  shell(
      "clang -c -fPIC -fvisibility=hidden hidden.c && llvm-ar rc libhidden.a hidden.o && "
      "clang -shared -fPIC scripted.c -o libreal.so.1");
  options.libraries = {"hidden", "script"};
  options.sources = {write("own.c", "#include \"three.h\"\nint compiled(void) { return THREE; }")};
  options.compileFlags = {"-std=c++17"};
  stubs.symbols = {"hidden", "scripted", "compiled"};
  const auto direct = [&](const char* name) { return reinterpret_cast<int (*)()>(find(name))(); };
  link();
  ASSERT_THAT(facts.missingSymbols, testing::IsEmpty());
  EXPECT_EQ(direct("hidden") * 100 + direct("scripted") * 10 + direct("compiled"), 123);
  EXPECT_TRUE(builder->isDefined("compiled"));
  EXPECT_THAT(builder->filesRead(), Contains(folder / "three.h"));
  EXPECT_THAT(builder->filesRead(), Contains(folder / "libhidden.a"));
}

TEST_F(Linking, DependenciesLinkLoadAndBundle) {
  header("int inner(void); int outer(void);", Language::C);
  write("inner.c", "int inner(void) { return 4; }");
  write("outer.c", "int inner(void); int outer(void) { return inner(); }");
  shell(
      "clang -shared -fPIC inner.c -Wl,-soname,libinner.so.1 -o libinner.so.1 && "
      "clang -shared -fPIC outer.c libinner.so.1 -lm -o libouter.so");
  options.libraries = {folder / "libouter.so"};
  stub("sum", "return inner() + outer()");
  EXPECT_EQ(call("sum"), 8);
  options.bundle = true;
  EXPECT_THAT(StubBuilder(options).bundledLibraries(),
              ElementsAre(folder / "libouter.so", folder / "libinner.so.1"));
}

TEST_F(Linking, ADependencyIsNamedOnlyIfNothingElseFindsIt) {
  header("int outer(void);", Language::C);
  write("inner.c", "int inner(void) { return 4; }");
  write("outer.c", "int inner(void); int outer(void) { return inner(); }");
  shell(
      "clang -shared -fPIC inner.c -o libdeep.so && clang -shared -fPIC outer.c -L. -ldeep -o "
      "libstray.so && "
      "clang -shared -fPIC outer.c -L. -ldeep '-Wl,-rpath,$ORIGIN' -o libtidy.so");
  stub("use", "return outer()");
  options.libraries = {"tidy"};
  link();
  EXPECT_THAT(shell("llvm-readelf -d libtest_stubs.so"), Not(HasSubstr("libdeep")));
  builder.reset();
  options.libraries = {"stray"};
  EXPECT_EQ(call("use"), 4);
}

TEST_F(Linking, BadInputsAreExplained) {
  header("int get(void);", Language::C);
  stub("use", "return get()");
  const auto refusal = [&](const char* text) {
    builder.reset();
    facts = {};
    EXPECT_THAT([&] { link(); }, ThrowsMessage<UserError>(HasSubstr(text)));
  };
  options.libraries = {"nowhere"};
  refusal("cannot find the library 'nowhere'");
  options.libraries = {write("notes.txt", "hello")};
  refusal("it is not a library");
  write("fixed.c", "int table[9]; int get(void) { return (int)(long)table; }");
  shell("clang -c -fno-pic fixed.c && llvm-ar rc libfixed.a fixed.o");
  options.libraries = {"fixed"};
  refusal("Rebuild it with -fPIC");
  options.libraries = {};
  options.sources = {write("typo.c", "int get(void) { return nothing; }")};
  refusal("undeclared identifier 'nothing'");
  options.sources = {write("partial.c", "int other(void); int get(void) { return other(); }")};
  refusal("undefined symbol: other");
}

TEST_F(Linking, TheSameInputGivesTheSameBytes) {
  header(
      "#include <string>\ninline int length(const char* text) { return std::string(text).size(); "
      "}");
  stub("first", "return length(\"a\")");
  fillShard();
  stub("second", "return length(\"bc\")");
  const std::string before = readFile(link());
  builder.reset();
  facts = {};
  options.workFolder = folder / "elsewhere";
  EXPECT_TRUE(readFile(link()) == before);
  EXPECT_THAT(before, Not(HasSubstr(folder / "work")));
}

TEST_F(Linking, LinesLeadToTheHeader) {
  header("namespace ns {\ninline int inlined(int n) {\n  return n * n;\n}\n}");
  stub("square", "return ns::inlined(n)").position = {compilation.headers[0], 2};
  link();
  const std::string frames = shell(
      "llvm-symbolizer --obj=libtest_stubs.so --basenames "
      "$(llvm-objdump --disassemble-symbols=square libtest_stubs.so | sed -n 's/^ "
      "*\\(.*\\):.*imul.*/0x\\1/p')");
  EXPECT_THAT(frames, HasSubstr("ns::inlined(int)\nlibrary.h:3"));
  EXPECT_THAT(frames, HasSubstr("square\nlibrary.h:2"));
}

TEST_F(Linking, ThePrintedSourcesRebuildWithGcc) {
  header("int linked();\nint own();\ninline int sum() { return linked() + own() + SHIFT; }");
  compilation.flags.insert(compilation.flags.end(),
                           {"-D", "SHIFT=sizeof(\"$<a> ${b}\")", "-D", "B"});
  write("linked.cpp", "int linked() { return 20; }");
  shell("clang++ -shared -fPIC linked.cpp -o liblinked.so");
  options.libraries = {"linked"};
  options.sources = {write("own.cpp", "int own() { return 100; }")};
  Piece& piece = stub("total", "return sum()");
  piece.comment = "*/ ends\r#error\nwith \xE9 and \\";
  piece.asserts = {"sizeof(int) == 4"};
  piece.position = {compilation.headers[0], 3};
  EXPECT_EQ(call("total"), 130);
  std::filesystem::create_directories(folder / "cpp/cxxtract");
  for (const TextFile& file : builder->printSources(stubs, "again", "f00d")) {
    write("cpp/" + file.path, file.text);
  }
  shell("CC=gcc CXX=g++ cmake -S cpp -B rebuilt -G Ninja && cmake --build rebuilt");
  load(folder / "rebuilt/libagain_stubs.so");
  EXPECT_EQ(call("total"), 130);
  EXPECT_STREQ(static_cast<const char*>(find("cxxtract_fingerprint")), "f00d");
  EXPECT_EQ(find("_Z3ownv"), nullptr);
}

}  // namespace
}  // namespace cxxtract
