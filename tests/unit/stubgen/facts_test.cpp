#include "tests/unit/stubgen/workbench.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;

class FactsOfStubs : public Workbench, public testing::WithParamInterface<bool> {
 protected:
  FactsOfStubs() { options.debug = GetParam(); }

  /// Adds a stub that calls a method of `Box` at `p`, with `text` at `q`.
  void method(const std::string& name) { stub(name, "((Box*)p)->" + name + "((const char*)q)"); }

  const SlotFacts& second(const std::string& name) { return facts.stubs.at(name).slots.at(1); }
};

TEST_P(FactsOfStubs, Captures) {
  header(R"(
    #include <cstdio>
    #include <cstring>
    #include <list>
    #include <map>
    #include <string>
    #include <vector>
    inline const char* last;
    struct Box {
      const char* text; size_t size; std::string copy; Box* next;
      std::vector<const char*> items; std::list<const char*> list; std::map<int, const char*> map;
      virtual void dynamic(const char*);
      void field(const char* t) { text = t + 1; }
      __attribute__((noinline)) void outlined(const char* t) { next->text = t; }
      void push(const char* t) { items.push_back(t); }
      void link(const char* t) { list.push_back(t); }
      void insert(const char* t) { map[1] = t; }
      void global(const char* t) { last = t; }
      void copied(const char* t) { copy = t; }
      void measured(const char* t) { size = strchr(t, 'x') - t; }
      __attribute__((noinline)) size_t peek(const char* const* t) { return strlen(*t); }
      void local(const char* t) { size = peek(&t); }
    };
    struct View { const char* text; };
  )");
  for (const char* name : {"dynamic", "field", "outlined", "push", "link", "insert", "global",
                           "copied", "measured", "local"}) {
    method(name);
  }
  stub("create", "return (long)new View{(const char*)q}");
  stub("offset", "return (long)((char*)q + 1)");
  using enum CodeQuestion::Operand;
  for (const Piece& piece : stubs.pieces) {
    stubs.questions[piece.name] = {{Pointer, Pointer, Integer}};
  }
  probe();
  const auto text = [&](const char* name) { return facts.code.at(name).operands.at(1).pointer; };
  for (const char* name : {"field", "outlined", "push", "link", "insert"}) {
    EXPECT_EQ(text(name), Escape{{0}}) << name;
  }
  for (const char* name : {"copied", "measured", "local", "offset"}) {
    EXPECT_TRUE(text(name).isOnlyRead()) << name;
  }
  EXPECT_TRUE(text("dynamic").isOutOfSight);
  EXPECT_THAT(text("global").holders, ElementsAre(held_by::kGlobal));
  EXPECT_THAT(text("create").holders, ElementsAre(held_by::kResult));
  EXPECT_TRUE(text("offset").isReturned);
}

TEST_P(FactsOfStubs, SourcesAreReadAsIr) {
  header("void keep(void* box, void* item);");
  options.sources = {
      write("keep.cpp", "void keep(void* box, void* item) { *(void**)box = item; }")};
  stub("keeps", "keep(p, q)");
  stubs.questions["keeps"].operands.assign(2, CodeQuestion::Operand::Pointer);
  probe();
  EXPECT_THAT(facts.code.at("keeps").operands.at(1).pointer.holders, ElementsAre(0));
  EXPECT_FALSE(facts.code.at("keeps").isFromMachineCode);
}

TEST_P(FactsOfStubs, Dereferences) {
  header(
      "#include <cassert>\n#include <cstring>\n__attribute__((noinline)) inline int get(int* p) { "
      "return *p; }");
  stub("always", "return n ? get((int*)q) : ((int*)q)[2]");
  stub("asserted", "assert(q); return *(int*)q");
  stub("library", "return strlen((char*)q)");
  stub("checked", "return q ? *(int*)q : 0");
  stub("refused", "if (!q) throw 1; return *(int*)q");
  stub("sometimes", "return n ? get((int*)q) : 0");
  probe();
  for (const char* name : {"always", "library"}) {
    EXPECT_TRUE(second(name).isAlwaysDereferenced) << name;
  }
  // A failed assert throws, so it is an answer to null like any other.
  for (const char* name : {"asserted", "checked", "refused", "sometimes"}) {
    EXPECT_FALSE(second(name).isAlwaysDereferenced) << name;
  }
}

TEST_P(FactsOfStubs, CriticalCalls) {
  header(R"(
    #include <cmath>
    #include <cstring>
    #include <unistd.h>
    __attribute__((noinline)) inline double sines(const double* values, int count) {
      double sum = 0;
      for (int i = 0; i < count && i < 32; ++i) sum += std::sin(values[i]);
      return sum;
    }
  )");
  stub("fewRounds", "return sines((double*)p, n)");
  stub("smallCopy", "memmove(p, q, n & 255)");
  stub("anyRounds",
       "double sum = 0; for (int i = 0; i < n; ++i) sum += ((double*)p)[i]; return sum");
  stub("nested",
       "double sum = 0; for (int i = 0; i < 32; ++i) sum += sines((double*)p + i, n); "
       "return sum");
  stub("anyCopy", "memmove(p, q, n)");
  stub("anyText", "return strlen((char*)p)");
  stub("spin", "while (*(volatile int*)p) {}");
  stub("blocks", "sleep(1)");
  stub("callsBack", "((void (*)())p)()");
  probe();
  for (const char* name : {"fewRounds", "smallCopy"}) {
    EXPECT_TRUE(facts.stubs.at(name).isCritical) << name;
  }
  for (const char* name : {"anyRounds", "nested", "anyCopy", "anyText"}) {
    EXPECT_TRUE(facts.stubs.at(name).isAllInSight) << name;
    EXPECT_FALSE(facts.stubs.at(name).isCritical) << name;
  }
  for (const char* name : {"spin", "blocks", "callsBack"}) {
    EXPECT_FALSE(facts.stubs.at(name).isAllInSight) << name;
  }
}

TEST_P(FactsOfStubs, Unwinding) {
  header(R"(
    #include <cstdlib>
    #include <string>
    using Callback = void (*)();
    __attribute__((noinline)) inline void plain(Callback f) { std::string s(40, 'x'); f(); }
    inline void strict(Callback f) noexcept { plain(f); }
    struct Guard { Callback f; ~Guard() { f(); } };
  )");
  stub("open", "plain((Callback)p)");
  stub("noexceptFrame", "strict((Callback)p)");
  stub("destructor", "Guard guard{(Callback)p}");
  stub("throughC", "qsort(q, n, 1, (int (*)(const void*, const void*))p)");
  probe();
  EXPECT_TRUE(facts.stubs.at("open").canUnwind);
  for (const char* name : {"noexceptFrame", "destructor", "throughC"}) {
    EXPECT_FALSE(facts.stubs.at(name).canUnwind) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutDebug, FactsOfStubs, testing::Bool());

}  // namespace
}  // namespace cxxtract
