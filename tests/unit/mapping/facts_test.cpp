#include <algorithm>

#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsSubsetOf;
using testing::Lt;
using testing::SizeIs;

TEST(Facts, SkipOnlyWhatFailsAndSayWhy) {
  SketchedPlan sketch("struct Box { int good(); int bad(); };");
  sketch.fail("Box::bad()", SkipReason::MissingSymbol);
  EXPECT_THAT(sketch.methodsOf("Box"), ElementsAre("int good()"));
  EXPECT_EQ(sketch.entry("Box::bad()").skip.value().reason, SkipReason::MissingSymbol);
  EXPECT_THAT(sketch.javaClass("Box").doc.skipped,
              ElementsAre(testing::FieldsAre("Box::bad()", "It fails.")));
  for (const Plan plan = sketch.plan(); const Piece& piece : plan.stubs.pieces) {
    EXPECT_FALSE(sketch.facts.failures.contains(piece.name)) << piece.name;
  }
}

TEST(Facts, RenameNothing) {
  const std::string text =
      "struct A { int get(); void close(); int close_(); };"
      "struct B : A { float get(); void put(long n); void put(size_t n);"
      "  void say(const char* text); void sayBytes(char* text);"
      "  int plus(int n); int operator+(int n); };";
  const auto methodsOf = [](const SketchedPlan& sketch) {
    std::vector<std::string> methods = sketch.methodsOf("A");
    for (const std::string& method : sketch.methodsOf("B")) methods.push_back("B: " + method);
    return methods;
  };
  const std::vector<std::string> all = methodsOf(SketchedPlan(text));
  for (const char* failing :
       {"A::get()", "A::close_()", "B::put(long)", "B::sayBytes(char *)", "B::plus(int)"}) {
    SketchedPlan sketch(text);
    const std::vector<ReportEntry> before = sketch.plan().report;
    sketch.fail(failing);
    EXPECT_THAT(methodsOf(sketch), AllOf(IsSubsetOf(all), SizeIs(Lt(all.size())))) << failing;
    for (const ReportEntry& entry : before) {
      if (entry.cpp != failing) EXPECT_EQ(sketch.entry(entry.cpp).java, entry.java) << failing;
    }
  }
}

TEST(Facts, LeaveTheOtherOfAConstPair) {
  SketchedPlan sketch("struct Box { int get(); int get() const; };");
  sketch.fail("Box::get()");
  const JavaMethod get = sketch.method("Box", "int get()");
  EXPECT_EQ(findAnnotation<at::Call>(get.annotations)->receiver, at::Call::Receiver::Const);
}

TEST(Facts, TurnACopyThatFailsIntoAMove) {
  SketchedPlan sketch("struct T { ~T(); }; void take(T value);");
  sketch.fail("take(T)");
  const JavaMethod take = sketch.method("Globals.Statics$", "void take(T)");
  EXPECT_EQ(findAnnotation<at::As>(take.parameters[0].annotations)->shape,
            CppShape(CppShape::Base::Object).rvalueReference());
}

TEST(Facts, SkipACFunctionWhoseSymbolIsMissing) {
  SketchedPlan sketch("int f(int n);");
  Function& function = sketch.function("f(int)");
  function.hasCLinkage = true;
  function.symbol = "f";
  EXPECT_EQ(sketch.entry("f(int)").via, Via::Symbol);
  sketch.facts.missingSymbols = {"f"};
  EXPECT_EQ(sketch.entry("f(int)").skip.value().reason, SkipReason::MissingSymbol);
}

TEST(Facts, MakeAFailedRequestAnError) {
  SketchedPlan sketch("int f();");
  sketch.function("f()").isRequested = true;
  sketch.fail("f()");
  EXPECT_THROW(static_cast<void>(sketch.plan()), UserError);
}

}  // namespace
}  // namespace cxxtract
