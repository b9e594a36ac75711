#include <fmt/format.h>

#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::IsEmpty;
using Macros = Extraction;

TEST_F(Macros, ConstantsOfEveryKind) {
  parse(R"(#ifndef LIB_H
    #define LIB_H
    typedef void (*freer)(void*);
    struct color { int r, g; };
    int real_name(int);
    /* The base. */
    #define BASE 4
    #define MASK (1u << 31 | BASE) /* high */
    #define RATIO (1 / 4.0f)
    #define TEXT "a\0" "b"
    #define NARROW ((signed char)255)
    #define TRANSIENT ((freer)-1)
    #define RED (struct color){255, 0}
    #define old_name real_name
    #endif
  )",
        "lib.h");
  EXPECT_EQ(variable("BASE").comment, "/* The base. */");
  EXPECT_EQ(variable("MASK").comment, "/* high */");
  EXPECT_EQ(variable("MASK").constant, Constant(0x80000004L));
  EXPECT_EQ(variable("RATIO").constant, Constant(0.25));
  EXPECT_EQ(variable("TEXT").constant, Constant(std::string("a\0b", 3)));
  EXPECT_EQ(variable("TEXT").type->display, "const char *");
  EXPECT_EQ(variable("NARROW").constant, Constant(-1));
  EXPECT_EQ(variable("TRANSIENT").constant, std::nullopt);
  EXPECT_EQ(variable("TRANSIENT").expression, "(TRANSIENT)");
  EXPECT_EQ(variable("RED").type, record("color").type);
  EXPECT_EQ(function("old_name").symbol, "real_name");
  EXPECT_THAT(api.leftovers, IsEmpty());
}

TEST_F(Macros, FunctionLikeOnesAreTypedFromTheirUse) {
  parse(R"(
    long init_(char* state, int level, int size);
    #define init(s, level) init_((s), level, (int)sizeof(long))
    #define now() init_(0, 0, 0)
    #define twice(x) ((x) * 2)
    #define mixed(x) init_(x, x, 0)
  )",
        "lib.h");
  EXPECT_EQ(function("init").signature, "long init(char *s, int level)");
  EXPECT_EQ(function("now").kind, Function::Kind::Macro);
  EXPECT_EQ(leftoverReason("twice"), "untyped-macro");
  EXPECT_EQ(leftoverReason("mixed"), "untyped-macro");
}

TEST_F(Macros, HostileOnesDisturbNothing) {
  const Strings bodies = {"{",
                          "}",
                          "(",
                          ")",
                          "namespace x {",
                          "do { } while (0)",
                          "int x;",
                          "1, 2",
                          "__LINE__",
                          "_Pragma(\"GCC poison LAST\") 1",
                          "CALL(",
                          "sizeof(struct Made { int x; }) +",
                          "template",
                          "[] {",
                          "({ 1; })",
                          "operator",
                          "a::b<",
                          "this",
                          "::",
                          "throw",
                          "@",
                          "BIG40",
                          "FAN40(1)",
                          "static_cast<",
                          "decltype(x)::"};
  std::string text = "#define CALL(x) x\n#define BIG0 1\n#define FAN0(x) x\n";
  for (int i = 1; i <= 40; ++i) {
    text += fmt::format("#define BIG{0} BIG{1} BIG{1}\n#define FAN{0}(x) FAN{1}(x x)\n", i, i - 1);
  }
  for (size_t i = 0; i < bodies.size(); ++i) {
    text += "#define BAD" + std::to_string(i) + " " + bodies[i] + "\n";
    text += "#define GOOD" + std::to_string(i) + " CALL(7)\n";
  }
  for (const char* name : {"lib.h", "lib.hpp"}) {
    parse(text + "#define LAST 9\n", name);
    for (size_t i = 0; i < bodies.size(); ++i) {
      EXPECT_EQ(leftoverReason("BAD" + std::to_string(i)), "not-an-expression") << bodies[i];
      EXPECT_EQ(variable("GOOD" + std::to_string(i)).constant, Constant(7)) << bodies[i];
    }
    EXPECT_EQ(variable("LAST").constant, Constant(9));
  }
}

}  // namespace
}  // namespace cxxtract
