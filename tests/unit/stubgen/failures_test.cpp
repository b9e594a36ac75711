#include "tests/unit/stubgen/workbench.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Failures = Workbench;

TEST_F(Failures, AnErrorCostsOnlyItsStub) {
  header("inline int one() { return 1; }");
  stub("bad", "return two()");
  stub("good", "return one()");
  EXPECT_EQ(call("good"), 1);
  EXPECT_THAT(failures(), ElementsAre("bad"));
  EXPECT_EQ(facts.failures["bad"].reason, SkipReason::DoesNotCompile);
  EXPECT_THAT(facts.failures["bad"].detail, HasSubstr("undeclared identifier 'two'"));
}

TEST_F(Failures, AnInstantiationReportedOnceCostsAllItsUsers) {
  header(R"(
    #include <memory>
    #include <vector>
    struct Owner { std::vector<std::unique_ptr<int>> items; };
    struct Outer { Owner owner; };
    template <class T> struct Lazy {
      int broken() { return T::nothing; }
      int indirect() { return broken(); }
      int fine() { return 4; }
      int defaulted(int n = T::nothing) { return n; }
    };
    template <class T> struct Virtual { virtual int broken() { return T::nothing; } int x = 5; };
    template <class T> struct Doomed { ~Doomed() { T::nothing(); } };
    template <class T> struct Invalid { static_assert(sizeof(T) > 64); static int get() { return 1; } };
  )");
  stub("copy1", "new Owner(*(Owner*)p)");
  stub("copy2", "new Outer(*(Outer*)p)");
  stub("copy3", "*(Owner*)p = *(Owner*)q");
  stub("default1", "return Lazy<int>().defaulted()");
  stub("default2", "return Lazy<int>().defaulted()");
  stub("destroy1", "delete (Doomed<int>*)p");
  stub("destroy2", "Doomed<int> local");
  stub("invalid1", "return Invalid<int>::get()");
  stub("invalid2", "return Invalid<int>::get()");
  stub("lazy1", "return Lazy<int>().broken()");
  stub("lazy2", "return Lazy<int>().indirect()");
  stub("vtable1", "new Virtual<int>");
  stub("vtable2", "Virtual<int> local");
  stub("move", "Owner a; Owner b(std::move(a)); return 3");
  stub("fine", "return Lazy<int>().fine() + Lazy<int>().defaulted(1)");
  stub("unevaluated", "return sizeof(Lazy<int>().broken())");
  stub("field", "return ((Virtual<int>*)p)->x");
  stub("make", "new Doomed<int>; return 6");
  EXPECT_EQ(call("move") + call("fine") + call("unevaluated") + call("make"), 18);
  EXPECT_THAT(failures(),
              ElementsAre("copy1", "copy2", "copy3", "default1", "default2", "destroy1", "destroy2",
                          "invalid1", "invalid2", "lazy1", "lazy2", "vtable1", "vtable2"));
  EXPECT_THAT(facts.failures["lazy2"].detail, HasSubstr("(library.h:7)"));
}

TEST_F(Failures, ErrorsInBodiesNeedNoSecondAttempt) {
  header(R"(
    template <class T> struct Lazy {
      Lazy() = default;
      constexpr Lazy(int) { T::nothing(); }
      Lazy(long) {}
      int broken() { return T::nothing; }
      int indirect() { return broken(); }
      int fine() { static int calls; return ++calls + 3; }
    };
    template <class T> struct Virtual { virtual int broken() { return T::nothing; } };
    template <class T> int later() { Lazy<T> made(1); return 0; }
  )");
  stub("constructor1", "Lazy<int> made(1)");
  stub("constructor2", "return later<int>()");
  stub("direct", "return nothing()");
  stub("lazy", "return Lazy<int>().indirect()");
  stub("vtable", "new Virtual<int>");
  stub("fine", "return Lazy<int>(1L).fine()");
  size_t attempts = 0;
  options.progress = [&](size_t done, size_t /*total*/) { attempts += done == 0 ? 1 : 0; };
  EXPECT_EQ(call("fine"), 4);
  EXPECT_THAT(failures(), ElementsAre("constructor1", "constructor2", "direct", "lazy", "vtable"));
  EXPECT_EQ(facts.failures["constructor2"].reason, SkipReason::DoesNotCompile);
  EXPECT_EQ(attempts, 1);
}

TEST_F(Failures, ErrorsOfCodeGeneration) {
  header(R"(
    __attribute__((target("avx2"), always_inline)) inline int wide() { return 1; }
    inline int vector() { return wide(); }
    inline void assembly() { asm volatile("no_such_instruction"); }
    extern "C" __attribute__((error("forbidden"))) int getpid() noexcept;
  )");
  stub("assembler", "assembly()");
  stub("good", "return 2");
  stub("intrinsic", "return vector()");
  stub("refused", "return getpid()");
  EXPECT_EQ(call("good"), 2);
  EXPECT_THAT(failures(), ElementsAre("assembler", "intrinsic", "refused"));
}

TEST_F(Failures, ACrashOfTheCompilerCostsOnlyItsStub) {
  header("");
  stub("crash", "_Pragma(\"clang __debug crash\")");
  stub("fatal", "_Pragma(\"clang __debug llvm_fatal_error\")");
  stub("good", "return 2");
  stub("overflow", "return " + std::string(1'000'000, '!') + "n");
  EXPECT_EQ(call("good"), 2);
  EXPECT_THAT(failures(), ElementsAre("crash", "fatal", "overflow"));
}

TEST_F(Failures, UnbalancedMacrosDoNotCostTheNeighbours) {
  header("#define BEGIN do {\n#define END } while (0)\n", Language::C);
  stub("begin", "BEGIN");
  stub("first", "return 1");
  stub("end", "END");
  stub("second", "return 2");
  EXPECT_EQ(call("first") + call("second"), 3);
  EXPECT_THAT(failures(), ElementsAre("begin", "end"));
}

TEST_F(Failures, ADeclarationTakesItsUsersWithIt) {
  header("struct Sealed final {};");
  declaration("derived", "struct Derived : Sealed {};");
  declaration("helper", "template <class T> int sizeOf() { return sizeof(T); }");
  declaration("unused", "int broken = nothing;");
  stub("make", "new Derived").needs = {"derived"};
  stub("ofVoid", "return sizeOf<void>()").needs = {"helper"};
  stub("ofInt", "return sizeOf<int>()").needs = {"helper"};
  stub("layout", "").asserts = {"sizeof(Sealed) == 2"};
  EXPECT_EQ(call("ofInt"), 4);
  EXPECT_THAT(failures(), ElementsAre("derived", "layout", "make", "ofVoid", "unused"));
}

TEST_F(Failures, MissingSymbolsAreFoundWhereverTheyHide) {
  header(R"(
    #include <typeinfo>
    int absent(int);
    extern int total;
    __attribute__((noinline)) inline int indirect() { return absent(1); }
    struct Keyed { virtual int key(); };
    struct Table { virtual int call() { return absent(2); } };
    static int early = absent(3);
    static int later = early + 1;
    inline int shared = absent(4);
    static int healthy = [] { volatile int n = 7; return n; }();
    __attribute__((weak)) int optional();
  )");
  stub("function", "return indirect()");
  stub("initialiser", "return later");
  stub("inlineVariable", "return shared");
  stub("typeInfo", "return (long)&typeid(Keyed)");
  stub("variable", "return total");
  stub("vtable", "return (long)new Table");
  stub("good", "return healthy + (optional ? optional() : 0)");
  stubs.symbols = {"_Z6absenti", "cos"};
  EXPECT_EQ(call("good"), 7);
  EXPECT_THAT(failures(), ElementsAre("function", "initialiser", "inlineVariable", "typeInfo",
                                      "variable", "vtable"));
  EXPECT_EQ(facts.failures["initialiser"].reason, SkipReason::MissingSymbol);
  EXPECT_THAT(facts.failures["initialiser"].detail, HasSubstr("`absent(int)`"));
  EXPECT_THAT(facts.missingSymbols, ElementsAre("_Z6absenti"));
  EXPECT_NE(find("cos"), nullptr);
}

TEST_F(Failures, OldStandardsStillGetStubs) {
  header("inline int narrow(int n) { char text[] = {n}; return text[0]; }");
  compilation.flags = {"-std=c++98"};
  stub("old", "return narrow(n)");
  EXPECT_EQ(call("old", 9), 9);
  EXPECT_THAT(failures(), IsEmpty());
}

}  // namespace
}  // namespace cxxtract
