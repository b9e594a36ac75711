#include "tests/unit/mapping/sketched_plan.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

/// The second version of a header, bound with the names of the first.
class Upgrade : public SketchedPlan {
 public:
  Upgrade(const std::string& first, const std::string& second) : SketchedPlan(second) {
    options.earlierNames = SketchedPlan(first).plan().names.all;
    options.locksNames = true;
  }

  /// Also checks that no name moved, and that the new names give themselves.
  [[nodiscard]] std::vector<std::string> javaOf(const std::string& signature) {
    const PlannedNames names = plan().names;
    EXPECT_THAT(names.changed, IsEmpty());
    std::vector<std::string> java = entry(signature).java;
    const NameLock earlier = std::exchange(options.earlierNames, names.all);
    EXPECT_TRUE(plan().names.all == names.all);
    options.earlierNames = earlier;
    return java;
  }

  [[nodiscard]] std::vector<NameChange> changesWithNoLock() {
    options.locksNames = false;
    return plan().names.changed;
  }
};

auto isOnly(const std::string& java) { return ElementsAre(Field(&NameChange::java, java)); }

TEST(LockedNames, StayWithTheirOverload) {
  Upgrade upgrade("void put(size_t n);", "void put(long n); void put(size_t n);");
  EXPECT_THAT(upgrade.javaOf("put(size_t)"), ElementsAre("void p.Globals.put(long)"));
  EXPECT_THAT(upgrade.javaOf("put(long)"), ElementsAre("void p.Globals.put_long(long)"));
  EXPECT_THAT(upgrade.changesWithNoLock(), isOnly("p.Globals#put(long)"));
}

TEST(LockedNames, LoseNoCallToANarrowerOverload) {
  Upgrade upgrade("void put(long n);", "void put(long n); void put(int n); void put(float n);");
  EXPECT_THAT(upgrade.javaOf("put(int)"), ElementsAre("void p.Globals.put_int(int)"));
  EXPECT_THAT(upgrade.javaOf("put(float)"), ElementsAre("void p.Globals.put(float)"));
  EXPECT_THAT(upgrade.changesWithNoLock(), isOnly("p.Globals#put(long)"));
}

TEST(LockedNames, LoseNoCallToAnOverloadForASubclass) {
  const std::string first = "struct A {}; struct B : A {}; void draw(A* a);";
  Upgrade upgrade(first, first + "void draw(B* b);");
  EXPECT_THAT(upgrade.javaOf("draw(B *)"), ElementsAre("void p.Globals.draw_B_ptr(B)"));
}

TEST(LockedNames, GoOnCallingTheConstOverload) {
  Upgrade upgrade("struct A { int get() const; };", "struct A { int get(); int get() const; };");
  EXPECT_THAT(upgrade.javaOf("A::get() const"), ElementsAre("int p.A.get()"));
  EXPECT_THAT(upgrade.javaOf("A::get()"), ElementsAre("int p.A.get_()"));
  EXPECT_THAT(upgrade.changesWithNoLock(), isOnly("p.A#get()"));
}

TEST(LockedNames, AreNotHiddenByANewMethodOfASubclass) {
  Upgrade upgrade("struct A { int get(); }; struct B : A {};",
                  "struct A { int get(); }; struct B : A { int get(); };");
  EXPECT_THAT(upgrade.javaOf("B::get()"), ElementsAre("int p.B.get_B()"));
  EXPECT_THAT(upgrade.changesWithNoLock(), isOnly("p.A#get()"));
}

TEST(LockedNames, AreSharedWithANewOverride) {
  Upgrade upgrade("struct A { virtual int get(); }; struct B : A {};",
                  "struct A { virtual int get(); }; struct B : A { virtual int get(); };");
  EXPECT_THAT(upgrade.javaOf("B::get()"), ElementsAre("int p.B.get()"));
  EXPECT_THAT(upgrade.changesWithNoLock(), IsEmpty());
}

TEST(LockedNames, FollowAMethodToItsBase) {
  Upgrade upgrade("struct A {}; struct B : A { int get(); };",
                  "struct A { int get(); }; struct B : A {};");
  EXPECT_THAT(upgrade.javaOf("A::get()"), ElementsAre("int p.A.get()"));
  EXPECT_THAT(upgrade.plan().names.removed, IsEmpty());
}

TEST(LockedNames, SurviveChangesThatCostCallersNothing) {
  Upgrade upgrade("struct A { int get(); void set(int x); };",
                  "struct A { long get() const; void set(const int& y, int z = 0); };");
  EXPECT_THAT(upgrade.javaOf("A::get() const"), ElementsAre("long p.A.get()"));
  EXPECT_THAT(upgrade.plan().names.removed, IsEmpty());
  EXPECT_THAT(upgrade.changesWithNoLock(), IsEmpty());
}

TEST(LockedNames, AreReportedOnceWhenRemovedAndNeverReused) {
  Upgrade upgrade("void put(size_t n);", "void put(long n);");
  EXPECT_THAT(upgrade.javaOf("put(long)"), ElementsAre("void p.Globals.put_long(long)"));
  const PlannedNames names = upgrade.plan().names;
  EXPECT_THAT(names.removed, ElementsAre("p.Globals#put(long)"));
  upgrade.options.earlierNames = names.all;
  EXPECT_THAT(upgrade.plan().names.removed, IsEmpty());
}

TEST(LockedNames, StayWithTheirTypes) {
  Upgrade upgrade("struct node {}; void f();",
                  "struct Node {}; struct Globals {}; struct node {}; void f();");
  EXPECT_THAT(upgrade.javaOf("struct node"), ElementsAre("p.node"));
  EXPECT_THAT(upgrade.javaOf("struct Node"), ElementsAre("p.Node_"));
  EXPECT_THAT(upgrade.javaOf("f()"), ElementsAre("void p.Globals.f()"));
  EXPECT_THAT(upgrade.changesWithNoLock(), isOnly("p.Globals"));
}

TEST(LockedNames, GiveWayToARule) {
  Upgrade upgrade("int getAll();", "int getAll();");
  upgrade.options.rules = {{.pattern = "getAll", .rename = "get"}};
  EXPECT_THAT(upgrade.javaOf("getAll()"), ElementsAre("int p.Globals.get()"));
  EXPECT_THAT(upgrade.plan().names.removed, ElementsAre("p.Globals#getAll()"));
}

}  // namespace
}  // namespace cxxtract
