#include <fmt/format.h>

#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;
using Templates = Extraction;

TEST_F(Templates, MentionedSpecialisationsAreInstantiated) {
  parse(R"(
    template <class T> struct Box { T get() const; void real() requires(sizeof(T) > 4); };
    template <class T> struct Bad { typename T::missing x; };
    template <class T> struct Unused {};
    int count(const Box<int>&, Bad<int>*);
  )");
  EXPECT_THAT(signatures("Box*"), ElementsAre("int Box<int>::get() const"));
  EXPECT_EQ(leftoverReason("Box<int>::real"), "does-not-compile");
  EXPECT_THAT(record("Bad<int>").skip.value().detail, HasSubstr("cannot be used prior to '::'"));
  EXPECT_EQ(leftoverReason("Unused"), "uninstantiated");
}

TEST_F(Templates, EndlessExpansionIsCutOff) {
  parse(R"(
    template <class T> struct Grow { Grow<Grow<T>> more(); Grow<T*>* next; };
    template <int N> struct Deep : Deep<N + 1> {};
    template <class T> struct Fine { T x; };
    void f(Grow<int>, Deep<0>*, Fine<int>);
  )");
  EXPECT_EQ(reason(record("Grow<int **>")), "");
  EXPECT_EQ(reason(record("Grow<int ***>")), "template-depth");
  EXPECT_EQ(reason(record("Deep<0>")), "does-not-compile");
  EXPECT_EQ(record("Fine<int>").size, 4U);
}

TEST_F(Templates, FunctionsAreTriedWithTheBasicTypes) {
  parse(R"(
    template <class T> struct Vec {};
    struct Node { template <class T> T as() const; template <class T> explicit Node(const T&); Node(int); };
    template <class... A> bool match(int, A&&...);
    template <class T> T dot(Vec<T>, Vec<T>);
    template <class A, class B> void two(A, B);
  )");
  EXPECT_THAT(signatures("Node::as"),
              ElementsAre("bool Node::as<bool>() const", "int Node::as<int>() const",
                          "long Node::as<long>() const", "double Node::as<double>() const",
                          "std::string Node::as<std::string>() const"));
  EXPECT_EQ(signatures("Node::Node").size(), 5U);
  EXPECT_TRUE(function("match").isTried && function("match").isDeduced);
  EXPECT_EQ(leftoverReason("dot"), "uninstantiated");
  EXPECT_EQ(leftoverReason("two"), "uninstantiated");
}

TEST_F(Templates, OperatorsAreDeducedForBoundClasses) {
  parse(R"(#include <iosfwd>
    template <class T> struct V {
      template <class U> V& operator+=(U);
      template <class U> V& operator+=(const V<U>&);
      template <class U> friend bool operator<(V, V<U>) { return true; }
      friend bool operator==(V, V) { return true; }
    };
    template <class T> V<T> operator-(V<T>);
    template <class T> V<T> operator*(V<T>, T);
    template <class T> V<T> operator*(T, V<T>);
    template <class S, class T> S& operator<<(S&, const V<T>&) requires(sizeof(S*) > 0 && !__is_same(S, V<T>) && !__is_same(S, T));
    using F = V<float>;
  )");
  EXPECT_THAT(
      signatures("*operator*"),
      UnorderedElementsAre(
          "V<float> &V<float>::operator+=(float)",
          "V<float> &V<float>::operator+=(const V<float> &)", "bool operator<(V<float>, V<float>)",
          "bool operator==(V<float>, V<float>)", "V<float> operator-(V<float>)",
          "V<float> operator*(V<float>, float)", "V<float> operator*(float, V<float>)",
          "std::ostream &operator<<(std::ostream &, const V<float> &)"));
}

TEST_F(Templates, ConstructorsAndExplicitSpecialisations) {
  parse(R"(
    template <class T> struct Grid {
      template <class R, class C> Grid(const R&, const C&);
      template <class U = T, int N = sizeof(U)> Grid();
      template <class U> void no(U) = delete;
    };
    using G = Grid<float>;
    struct Node { template <class T, class U> T as(U); };
    template <> inline Node Node::as<Node>(char) { return {}; }
  )");
  EXPECT_THAT(
      signatures("Grid*"),
      UnorderedElementsAre("Grid<float>::Grid()", "Grid<float>::Grid(const float &, const float &)",
                           "Grid<float>::Grid(const int &, const int &)"));
  EXPECT_EQ(leftoverReason("Grid<float>::no"), "deleted");
  EXPECT_EQ(function("Node::as").callee, "as<::Node>");
}

TEST_F(Templates, ANameThatDoublesAtEachAliasIsRefused) {
  std::string text = "template <class A, class B> struct Two {};\nusing T0 = int;\n";
  for (int i = 0; i < 60; ++i) text += fmt::format("using T{0} = Two<T{1}, T{1}>;\n", i + 1, i);
  parse(text);
  EXPECT_EQ(reason(*only(api.aliases, "T3").type->record), "");
  EXPECT_EQ(reason(*only(api.aliases, "T60").type->record), "too-large");
}

constexpr const char* kRequestable = R"(
  struct Point {};
  template <class T> struct Box { static_assert(sizeof(T) > 1, "too small"); template <class U> Box(U, U); };
  template <class T> using Boxed = Box<T*>;
  struct Node { template <class T> T as() const; template <class A, class B> void put(A, B); };
  template <class A, class B> A add(A a, B b) { return a + b; }
  template <class T> constexpr T pi = T(3.5);
  #define MAX(a, b) ((a) > (b) ? (a) : (b))
)";

TEST_F(Templates, AreInstantiatedOnRequest) {
  options.instantiations = {"IntBox=Box<int>",
                            "Boxed<char>",
                            "Box<long>(Point, Point)",
                            "point = Node::as<Point>",
                            "Node::put(int, Point)",
                            "add(long, char)",
                            "pi<float>",
                            "MAX(int, double)"};
  options.includes = {"Point"};
  parse(kRequestable);
  EXPECT_EQ(record("Box<int>").requestedName, "IntBox");
  EXPECT_TRUE(record("Box<char *>").isRequested);
  EXPECT_THAT(signatures("Box<long>::*"), Contains("Box<long>::Box(Point, Point)"));
  EXPECT_THAT(signatures("Node::*"), Contains("Point Node::as<Point>() const"));
  EXPECT_TRUE(function("Node::put").isRequested);
  EXPECT_EQ(function("add").result->display, "long");
  EXPECT_EQ(variable("pi<float>").constant, Constant(3.5));
  EXPECT_EQ(variable("pi<float>").expression, "::pi<float>");
  EXPECT_THAT(signatures("MAX"), ElementsAre("double MAX(int a, double b)"));
}

TEST_F(Templates, ARequestBringsItsTemplateArguments) {
  options.instantiations = {"Solver<Matrix<int>>"};
  parse("template <class> struct Solver {};\ntemplate <class T> struct Matrix { T at(); };");
  EXPECT_THAT(signatures("*"), ElementsAre("int Matrix<int>::at()"));
}

TEST_F(Templates, AFailedRequestShowsClangsReason) {
  const auto failureOf = [&](const std::string& request) {
    options.instantiations = {request};
    return failure(kRequestable);
  };
  EXPECT_THAT(failureOf("Box<char>"), AllOf(HasSubstr("'Box<char>'"), HasSubstr("too small")));
  EXPECT_THAT(failureOf("Bax<int>"), AllOf(HasSubstr("'Bax'"), HasSubstr("Did you mean 'Box'?")));
  EXPECT_THAT(failureOf("Box<Pint>"), HasSubstr("'Pint'"));
  EXPECT_THAT(failureOf("add(Point, int)"), HasSubstr("invalid operands"));
  EXPECT_THAT(failureOf("add(int)"), HasSubstr("requires 2 arguments"));
  EXPECT_THAT(failureOf("Node::as<3>"), HasSubstr("candidate template ignored"));
  EXPECT_THAT(failureOf("MAX(Point, int)"), HasSubstr("invalid operands"));
  EXPECT_THAT(failureOf("Box<int>; }"), HasSubstr("not one whole"));
}

}  // namespace
}  // namespace cxxtract
