#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = at::Special::Kind;

std::vector<std::string> markedAs(Kind kind, const SketchedPlan& sketch) {
  std::vector<std::string> marked;
  for (const Plan plan = sketch.plan(); const JavaClass& type : plan.classes) {
    for (const JavaMethod& method : type.methods) {
      const auto* special = findAnnotation<at::Special>(method.annotations);
      if (special != nullptr && special->kind == kind) marked.push_back(wordsFor(method));
    }
  }
  return marked;
}

TEST(SpecialMembers, AreFoundUnderAnyName) {
  const SketchedPlan sketch(
      "struct T { T(const T& o); void operator=(const T& o);"
      "  static T create(const T& o); void assign(const T& o); };");
  EXPECT_THAT(markedAs(Kind::Copy, sketch), ElementsAre("T create(T)"));
  EXPECT_THAT(sketch.entry("T::T(const T &)").java, ElementsAre("T p.T.create(T)"));
  EXPECT_THAT(markedAs(Kind::Assign, sketch), ElementsAre("void assign_(T)"));
}

TEST(SpecialMembers, LeaveTheirSourceAsItIs) {
  SketchedPlan sketch(
      "struct U {}; struct T { ~T(); T(T& o); T(const U& u); void operator=(T o); };");
  EXPECT_THAT(markedAs(Kind::Copy, sketch), IsEmpty());
  EXPECT_THAT(markedAs(Kind::Assign, sketch), ElementsAre("void assign(T)"));
  sketch.fail("T::operator=(T)");
  EXPECT_THAT(markedAs(Kind::Assign, sketch), IsEmpty());
}

TEST(SpecialMembers, IncludeJavasEqualsAndOnlyTrueTwins) {
  const SketchedPlan sketch(
      "struct T { bool operator==(const T& o) const; bool equals(int n) const;"
      "  const char* name() const; int totalBytes() const; };");
  EXPECT_THAT(markedAs(Kind::Equals, sketch), ElementsAre("boolean equals(Object)"));
  EXPECT_THAT(markedAs(Kind::Bytes, sketch), ElementsAre("byte[] nameBytes()"));
}

}  // namespace
}  // namespace cxxtract
