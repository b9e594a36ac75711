#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::ElementsAre;

constexpr const char* kText = "struct Base { int n; }; struct Mine : Base { float get(); };";

ImportedBinding baseOfSize(std::uint64_t size) {
  return {.module = "other",
          .classes = {{.name = {"other", "Base"},
                       .cppName = "Base",
                       .isInterface = true,
                       .size = size,
                       .methods = {{"get", Primitive::Int}}}}};
}

TEST(Imports, StandForTheirClassesAndKeepTheirNames) {
  SketchedPlan sketch(kText);
  sketch.options.imports = {baseOfSize(8)};
  EXPECT_THAT(sketch.javaClass("Mine").extends, Contains(JavaClassName{"other", "Base"}));
  EXPECT_THAT(sketch.methodsOf("Mine"), ElementsAre("float get_Mine()"));
  EXPECT_EQ(sketch.entry("Base::n").skip.value().reason, SkipReason::Imported);
}

TEST(Imports, AreNotUsedWhereTheyHaveOnlyAHandle) {
  SketchedPlan sketch(kText);
  sketch.options.imports = {baseOfSize(0)};
  EXPECT_THAT(sketch.javaClass("Mine").extends, Contains(JavaClassName{"p", "Base"}));
}

TEST(Imports, MustAgreeOnSizes) {
  SketchedPlan sketch(kText);
  sketch.options.imports = {baseOfSize(80)};
  EXPECT_THROW(static_cast<void>(sketch.plan()), UserError);
}

}  // namespace
}  // namespace cxxtract
