#include "stubgen/leaf/leaf_file.h"
#include "tests/unit/stubgen/workbench.h"

namespace cxxtract {
namespace {

using namespace std::string_literals;
using testing::IsEmpty;
using Leaves = Workbench;

TEST_F(Leaves, OnlyStraightLocalCodeBecomesBytecode) {
  header("#include <cassert>\ninline int counter;");
  stub("branches", "if (n > 3) *(int*)p = 1; else if (q) *(float*)q *= 2");
  stub("copies", "__builtin_memcpy(p, q, 24)");
  stub("asserts", "assert(n > 0)");
  stub("atomic", "return __atomic_load_n((int*)p, __ATOMIC_RELAXED)");
  stub("global", "return counter");
  stub("loops", "for (int i = 0; i < n; ++i) ((int*)p)[i] = i");
  stub("throws", "if (n) throw 1");
  stub("tooWide", "*(long double*)p += 1");
  stub("volatileRead", "return *(volatile int*)p");
  probe();
  ASSERT_THAT(failures(), IsEmpty());
  for (const auto& [name, stub] : facts.stubs) {
    EXPECT_EQ(!stub.bytecode.empty(), name == "branches" || name == "copies") << name;
  }
}

TEST_F(Leaves, AGetterNeedsNoLocals) {
  header("");
  stub("getter", "return ((int*)p)[2]");
  probe();
  // label 0, memory int, lload 0, constant 8, ladd, get int, i2l, lreturn
  EXPECT_EQ(facts.stubs.at("getter").bytecode, "\1\3\xE0\0\xE2\2\x16\0\2\x08\x61\xE3\2\x85\xAD"s);
}

TEST_F(Leaves, DebuggingKeepsEveryCallNative) {
  header("");
  options.debug = true;
  stub("sum", "return n + 1");
  probe();
  EXPECT_THAT(facts.stubs.at("sum").bytecode, IsEmpty());
}

TEST(LeafFile, HoldsThePlansLeavesByName) {
  const StubSet stubs{{{.name = "b"}, {.name = "native"}, {.name = "a"}}};
  Facts facts;
  facts.stubs = {{"a", {.bytecode = "XX"}},
                 {"b", {.bytecode = "Y"}},
                 {"dropped", {.bytecode = "Z"}},
                 {"native", {}}};
  EXPECT_EQ(packLeaves(stubs, facts),
            "CXL\1\0\0\0\2"
            "\0\0\0\34\0\0\0\35\0\0\0\37\0\0\0\40\0\0\0\41"
            "aXXbY"s);
}

}  // namespace
}  // namespace cxxtract
