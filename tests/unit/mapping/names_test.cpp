#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

TEST(Names, AvoidWhatJavaReserves) {
  const SketchedPlan sketch(
      "struct Door { void close(); void wait(long ms); void wait(int ms); int native(); };");
  EXPECT_THAT(sketch.methodsOf("Door"),
              ElementsAre("void close_()", "void wait_(long)", "void wait(int)", "int native_()"));
}

TEST(Names, NeverTakeARealName) {
  const SketchedPlan sketch("struct Door { void close(); int close_(int); };");
  EXPECT_THAT(sketch.methodsOf("Door"), ElementsAre("void close__()", "int close_(int)"));
}

TEST(Names, OfClassesDifferOnEveryFileSystem) {
  const SketchedPlan sketch("struct Node {}; struct node {}; struct record {};");
  EXPECT_THAT(sketch.entry("struct Node").java, ElementsAre("p.Node"));
  EXPECT_THAT(sketch.entry("struct node").java, ElementsAre("p.node_"));
  EXPECT_THAT(sketch.entry("struct record").java, ElementsAre("p.record_"));
}

TEST(Names, OfParametersAreLegalAndDistinct) {
  const SketchedPlan sketch("void f(int package, int, int p, int p_);");
  EXPECT_THAT(sketch.method("Globals", "static void f(int, int, int, int)").parameters,
              ElementsAre(testing::Field(&JavaParameter::name, "package_"),
                          testing::Field(&JavaParameter::name, "arg2"),
                          testing::Field(&JavaParameter::name, "p_"),
                          testing::Field(&JavaParameter::name, "p__")));
}

TEST(Names, FollowARule) {
  SketchedPlan sketch("int f();");
  sketch.options.rules = {{.pattern = "f", .rename = "g"}};
  EXPECT_THAT(sketch.methodsOf("Globals"), ElementsAre("static int g()"));
}

TEST(Overloads, ThatCollapseInJavaLeaveTheNameToTheNearest) {
  const SketchedPlan sketch("void put(size_t n); void put(long n);");
  EXPECT_THAT(sketch.entry("put(long)").java, ElementsAre("void p.Globals.put(long)"));
  EXPECT_THAT(sketch.entry("put(size_t)").java, ElementsAre("void p.Globals.put_size_t(long)"));
}

TEST(Overloads, ThatDifferInConstMerge) {
  const SketchedPlan sketch("struct Box { int get(); int get() const; };");
  EXPECT_THAT(sketch.methodsOf("Box"), ElementsAre("int get()"));
  const JavaMethod get = sketch.method("Box", "int get()");
  const at::Call& call = *findAnnotation<at::Call>(get.annotations);
  EXPECT_EQ(call.symbol, sketch.entry("Box::get()").symbol);
  EXPECT_EQ(call.whenConst, sketch.entry("Box::get() const").symbol);
  EXPECT_NE(call.symbol, call.whenConst);
}

TEST(Overloads, ThatSpellTextDifferentlyMerge) {
  const SketchedPlan sketch("void say(const char* text); void say(const string& text);");
  EXPECT_THAT(sketch.methodsOf("Globals"),
              UnorderedElementsAre("static void say(String)", "static void sayBytes(byte[])"));
}

TEST(Overloads, ThatHideWithAnotherResultTakeTheirClassName) {
  const SketchedPlan sketch("struct A { int get(); }; struct B : A { float get(); };");
  EXPECT_THAT(sketch.methodsOf("A"), ElementsAre("int get()"));
  EXPECT_THAT(sketch.methodsOf("B"), ElementsAre("float get_B()"));
}

TEST(Defaults, GiveAFormForEachLength) {
  const SketchedPlan sketch("int f(int a, int b = 1, float c = 2);");
  EXPECT_THAT(sketch.methodsOf("Globals"),
              UnorderedElementsAre("static int f(int, int, float)", "static int f(int, int)",
                                   "static int f(int)"));
  EXPECT_THAT(sketch.method("Globals", "static int f(int)").doc.notes,
              Contains("Passes `b = 1`, `c = 2`."));
}

TEST(Defaults, GiveWayToAnOverloadOfThatLength) {
  const SketchedPlan sketch("int f(int a, int b = 1); int f(int a);");
  EXPECT_THAT(sketch.entry("f(int, int)").java, ElementsAre("int p.Globals.f(int, int)"));
  EXPECT_THAT(sketch.entry("f(int)").java, ElementsAre("int p.Globals.f(int)"));
}

TEST(Operators, BecomeMethodsOfTheirFirstOperand) {
  const SketchedPlan sketch(
      "struct V { bool operator==(const V& o) const; bool operator<(const V& o) const; };"
      "V operator+(const V& a, int b);");
  EXPECT_THAT(sketch.methodsOf("V"),
              IsSupersetOf({"V plus(int)", "boolean eq(V)", "boolean equals(Object)",
                            "int hashCode()", "int compareTo(V)"}));
  EXPECT_THAT(sketch.javaClass("V").extends,
              Contains(JavaType(javaLang("Comparable"), {JavaClassName{"p", "V"}})));
}

}  // namespace
}  // namespace cxxtract
