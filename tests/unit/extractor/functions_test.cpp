#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using Functions = Extraction;

TEST_F(Functions, RedeclarationsMerge) {
  parse(R"(
    typedef int count_t;
    typedef void (*visit_t)(void* context, int index);
    int f(const count_t, float v[3], visit_t) asm("renamed");
    [[deprecated("use g")]] int f(count_t n, float*, visit_t visit = nullptr);
    inline auto g() noexcept { return 1.5; }
  )");
  const Function& f = function("f");
  EXPECT_EQ(f.symbol, "renamed");
  EXPECT_EQ(f.deprecation, "use g");
  EXPECT_EQ(f.parameters.at(0).name, "n");
  EXPECT_EQ(f.parameters.at(0).type->display, "int");
  EXPECT_EQ(f.parameters.at(0).typedefName, "count_t");
  EXPECT_EQ(f.parameters.at(1).declaredLength, 3U);
  EXPECT_EQ(f.parameters.at(2).defaultArgument, "nullptr");
  EXPECT_THAT(f.parameters.at(2).callbackParameterNames, ElementsAre("context", "index"));
  EXPECT_EQ(function("g").result->display, "double");
  EXPECT_TRUE(function("g").isNoexcept && function("g").hasBody && !f.hasBody);
}

TEST_F(Functions, AttributesAreRead) {
  parse(R"(
    namespace gsl { template <class T> using owner = T; }
    struct [[gsl::Pointer]] A {
      const int& get() const [[clang::lifetimebound]];
      void keep(int* p [[clang::lifetime_capture_by(this)]], int* q [[clang::lifetime_capture_by(p, global)]]);
      __attribute__((nonnull(3))) void use([[clang::noescape]] int* _Nullable a, int* b);
    };
    gsl::owner<A*> make(const A& from [[clang::lifetimebound]]);
    __attribute__((ownership_takes(malloc, 1))) void drop(void* p);
  )");
  EXPECT_TRUE(record("A").isGslPointer);
  EXPECT_TRUE(function("A::get").isReceiverLifetimeBound);
  EXPECT_THAT(function("A::keep").parameters.at(0).capturedBy, ElementsAre(-1));
  EXPECT_THAT(function("A::keep").parameters.at(1).capturedBy, ElementsAre(0, -2));
  EXPECT_TRUE(function("A::use").parameters.at(0).isNoEscape);
  EXPECT_EQ(function("A::use").parameters.at(0).nullability, Nullability::Nullable);
  EXPECT_EQ(function("A::use").parameters.at(1).nullability, Nullability::NonNull);
  EXPECT_TRUE(function("make").returnsOwnership);
  EXPECT_TRUE(function("make").parameters.at(0).isLifetimeBound);
  EXPECT_TRUE(function("drop").parameters.at(0).isOwnershipTaken);
}

TEST_F(Functions, VariablesAndEnumsHaveTheirValues) {
  parse(R"(
    enum class Wide : unsigned long { Top = 1UL << 63 };
    enum { Small = -1, Large = 1L << 40 };
    constexpr float half = 0.5f;
    constexpr const char* text = "hello" + 1;
    extern int counter;
    extern thread_local int mine;
    template <int N> struct Twice { static constexpr int value = 2 * N; enum class E { A = N }; };
    using Four = Twice<2>;
  )");
  EXPECT_EQ(only(api.enums, "Wide").enumerators.at(0).value, INT64_MIN);
  EXPECT_EQ(variable("Small").type->display, "int");
  EXPECT_EQ(variable("Large").constant, Constant(1L << 40));
  EXPECT_EQ(variable("half").constant, Constant(0.5));
  EXPECT_EQ(variable("text").constant, Constant("ello"));
  EXPECT_EQ(variable("counter").symbol, "counter");
  EXPECT_EQ(variable("mine").symbol, "");
  EXPECT_EQ(variable("Twice<2>::value").constant, Constant(4));
  EXPECT_EQ(only(api.enums, "Twice<2>::E").enumerators.at(0).value, 2);
}

}  // namespace
}  // namespace cxxtract
