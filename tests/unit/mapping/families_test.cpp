#include <algorithm>

#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Base = CppShape::Base;

std::vector<std::string> formsOf(const std::string& declaration) {
  return SketchedPlan("struct T { ~T(); }; " + declaration).methodsOf("Globals");
}

CppShape shapeOf(const std::string& parameter) {
  const JavaClass natives =
      SketchedPlan("struct T {}; void f(" + parameter + ");").javaClass("Globals.Statics$");
  const auto* as = findAnnotation<at::As>(natives.methods.at(0).parameters.at(0).annotations);
  return as == nullptr ? CppShape() : as->shape;
}

std::vector<JavaClass> carriersOf(const SketchedPlan& sketch) {
  std::vector<JavaClass> classes = sketch.plan().classes;
  std::erase_if(classes, [](const JavaClass& type) { return type.name.package != "p.internal$"; });
  return classes;
}

TEST(Families, OfNumbersArePrimitivesOrRefs) {
  EXPECT_THAT(formsOf("bool f(char a, const int& b, float& c);"),
              ElementsAre("static boolean f(byte, int, Ref.OfFloat)"));
}

TEST(Families, OfPointersToNumbersTakeArraysAndSegments) {
  EXPECT_THAT(formsOf("void* f(int* a);"),
              UnorderedElementsAre("static MemorySegment f(int[])",
                                   "static MemorySegment f(MemorySegment)"));
}

TEST(Families, OfTextHaveABytesTwin) {
  EXPECT_THAT(
      formsOf("string f(string& out);"),
      UnorderedElementsAre("static String f(Ref<String>)", "static byte[] fBytes(Ref<byte[]>)"));
}

TEST(Families, OfClassesAndSmartPointersAreTheClass) {
  EXPECT_THAT(formsOf("unique_ptr<T> f(const T& a, T* b, T** c);"),
              ElementsAre("static T f(T, T, Ref<T>)"));
}

TEST(Families, Nest) {
  EXPECT_THAT(formsOf("vector<vector<int>> f(const vector<T*>& a);"),
              ElementsAre("static List<List<Integer>> f(List<T>)"));
}

TEST(Shapes, SayWhatTheJavaTypeDoesNot) {
  EXPECT_EQ(shapeOf("size_t n"), Base::Uint64);
  EXPECT_EQ(shapeOf("const T& a"), CppShape(Base::Object).constIf(true).reference());
  EXPECT_EQ(shapeOf("const float* a"), CppShape(Base::Float).constIf(true).pointer());
  EXPECT_EQ(shapeOf("T** a"), CppShape(Base::Object).pointer().pointer());
  EXPECT_EQ(shapeOf("const string& a"), Base::String);
}

TEST(Shapes, AreLeftOutWhereJavaImpliesThem) {
  for (const char* parameter : {"long n", "T a", "const char* text", "void* data"}) {
    EXPECT_EQ(shapeOf(parameter), CppShape()) << parameter;
  }
}

TEST(Carriers, AreMadeOnceAndOnlyForWhatIsBound) {
  SketchedPlan sketch("vector<bool> f(); void g(const vector<bool>& a);");
  EXPECT_EQ(carriersOf(sketch).size(), 1);
  sketch.fail("f()");
  EXPECT_EQ(carriersOf(sketch).size(), 1);
  sketch.fail("g(const vector<bool> &)");
  EXPECT_THAT(carriersOf(sketch), IsEmpty());
}

}  // namespace
}  // namespace cxxtract
