#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Classes = Extraction;

TEST_F(Classes, FieldsHaveTheirBits) {
  parse(R"(
    typedef struct reading_s {
      char tag;  /* the kind */
      union { int word; struct { short lo, hi; }; };
      unsigned mode : 3, : 0, on : 1;
      struct inner { int x; } in;
      struct { double y; } many[2];
      enum { OFF, ON } state;
      char rest[];
    } reading;
    typedef struct { int z; } *handle;
    struct __attribute__((packed, aligned(2))) wire { char a; long b; };
  )",
        "lib.h");
  EXPECT_EQ(field("reading_s::hi").bitOffset, 48U);
  EXPECT_TRUE(field("reading_s::hi").sharesStorage);
  EXPECT_EQ(field("reading_s::on").bitOffset, 96U);
  EXPECT_EQ(field("reading_s::mode").bitWidth, 3U);
  EXPECT_EQ(field("reading_s::tag").comment, "/* the kind */");
  EXPECT_EQ(field("reading_s::many_type::y").type->size, 8U);
  EXPECT_EQ(field("reading_s::rest").type->length, std::nullopt);
  EXPECT_EQ(field("inner::x").parent->parent, nullptr);
  EXPECT_EQ(variable("ON").constant, Constant(1));
  EXPECT_EQ(record("reading_s").aliases.at(0)->name, "reading");
  EXPECT_EQ(record("wire").size, 10U);
  EXPECT_EQ(record("wire").alignment, 2U);
  expectSpellingsCompile();
}

TEST_F(Classes, HideDeleteOnlyIfTheirOwnNewCanBeCalled) {
  parse(R"(
    using size = decltype(sizeof 0);
    struct Pooled { void* operator new(size); void operator delete(void*); };
    struct Counted { void* operator new(size); protected: void operator delete(void*); };
    struct Heir : Counted {};
    struct Placed : Counted { void* operator new(size, int); };
    struct Private : private Pooled {};
  )");
  EXPECT_FALSE(record("Pooled").forbidsNew);
  EXPECT_FALSE(record("Pooled").hidesDelete);
  EXPECT_TRUE(record("Counted").hidesDelete);
  EXPECT_TRUE(record("Heir").hidesDelete);
  for (const char* name : {"Placed", "Private"}) {
    EXPECT_TRUE(record(name).forbidsNew) << name;
    EXPECT_FALSE(record(name).hidesDelete) << name;
  }
}

TEST_F(Classes, BasesAndOverrides) {
  write("other/base.hpp", "struct Foreign { virtual int f(); int plain(); };");
  options.flags = {"-I" + (folder / "other").string()};
  parse(R"(#include <base.hpp>
    struct A { virtual ~A(); long a; };
    struct V {};
    class D final : public A, public Foreign, protected virtual V { int f() override; int hidden(); A* a_; };
  )");
  const Record& derived = record("D");
  EXPECT_EQ(derived.bases.at(1).offset, 16U);
  EXPECT_TRUE(derived.bases.at(2).isVirtual);
  EXPECT_EQ(derived.bases.at(2).access, Access::Protected);
  EXPECT_TRUE(derived.isFinal && derived.hasVirtualDestructor);
  EXPECT_EQ(derived.typeInfoName, "1D");
  EXPECT_EQ(derived.storedTypes.at(0)->display, "A *");
  EXPECT_THAT(function("D::f").overrides, ElementsAre(&function("Foreign::f")));
  EXPECT_THAT(signatures("*"),
              UnorderedElementsAre("int D::f()", "int Foreign::f()", "int Foreign::plain()"));
}

TEST_F(Classes, UsingDeclarationsBringMembersIn) {
  parse(R"(
    class B { public: B(int); B(char); B(const B&); protected: void f(int); int x; };
    struct P { long pad; };
    struct D : P, private B { using B::B; using B::f; using B::x; D(char c); void f(double); };
    namespace detail { int g(); struct T {}; }
    namespace lib { using detail::g; using detail::T; }
  )");
  EXPECT_THAT(signatures("D::*"), UnorderedElementsAre("D::D(int)", "D::D(char c)",
                                                       "void D::f(int)", "void D::f(double)"));
  EXPECT_EQ(field("D::x").bitOffset, 64U);
  EXPECT_EQ(function("lib::g").callee, "::lib::g");
  EXPECT_EQ(reason(function("detail::g")), "internal");
  EXPECT_EQ(reason(record("detail::T")), "");
}

TEST_F(Classes, FriendsDeletedAndImplicitMembers) {
  parse(R"(namespace n {
    struct A {
      A(const A&) = delete;
      friend bool operator==(const A&, const A&) { return true; }
      friend int seen(A&);
    };
    int seen(A& a);
    struct Plain { int x; };
  })");
  EXPECT_TRUE(function("n::operator==").isHiddenFriend);
  EXPECT_EQ(function("n::operator==").callee, "operator==");
  EXPECT_EQ(function("n::seen").callee, "::n::seen");
  EXPECT_EQ(leftoverReason("n::A::A"), "deleted");
  EXPECT_FALSE(record("n::A").claimsCopyable);
  EXPECT_EQ(record("n::Plain").functions.size(), 5U);
}

TEST_F(Classes, AwkwardTypesCanBeSpelled) {
  parse(R"(
    struct stat { int x; };
    int stat(struct stat*, __builtin_va_list, void (*(*)(int))(char) noexcept, int (&)[2][3]);
    enum class Mode { A, B };
    template <Mode M, auto N, template <class> class W, class... T> struct Many {};
    template <class> struct Wrap {};
    Many<Mode::B, 'x', Wrap> a();
    Many<Mode(7), ~0UL, Wrap, int, const char*> b();
    class Outer {
      struct ByAlias { struct In {}; };
      struct ByResult { long n; };
      struct ByPointer { char c; };
     public:
      using Open = ByAlias;
      Open::In in();
      ByResult result(const Outer&, int);
      ByPointer* pointer();
      struct { enum Deep { X } deep; } unnamed, *more;
      typedef int (Outer::*Method)() const &;
      Mode Outer::*member;
    };
    namespace { struct Local {}; }
    namespace n { inline namespace v1 { struct Inline {}; } struct shadowed { int x; }; }
    typedef float Lanes __attribute__((vector_size(16)));
    void c(Local, n::Inline, decltype(nullptr), Lanes, _Complex double, unsigned __int128);
    #define shadowed 3
  )");
  EXPECT_EQ(record("Outer::ByResult").access, Access::Private);
  EXPECT_EQ(reason(field("Outer::ByResult::n")), "");
  EXPECT_EQ(function("stat").parameters.at(1).type->kind, Type::Kind::VaList);
  EXPECT_EQ(function("a").result->display, "Many<Mode::B, 120, Wrap>");
  EXPECT_EQ(api.compilation.epilogue, "#undef shadowed\n#define cxxtract_macro_shadowed 3\n");
  expectSpellingsCompile();
}

TEST_F(Classes, ShapesAreRecognised) {
  parse(R"(
    template <class T> struct Base { T* get() const; T* operator->() const; explicit operator bool() const; };
    template <class T> struct Shared : Base<T> { template <class D> Shared(T*, D); };
    template <class T> struct Intrusive : Base<T> { Intrusive(T*, bool = true); };
    template <class T> struct Unique : Base<T> { explicit Unique(T*); Unique(Unique&&); T* release(); };
    template <class T> struct Weak { Shared<T> lock() const; bool expired() const; };
    struct Range { int* begin(); int* end(); const int* begin() const; const int* end() const; };
    struct Transaction { void begin(); void end(); };
    void f(Shared<Range>, Intrusive<Range>, Unique<Range>, Weak<Range>);
  )");
  EXPECT_EQ(record("Shared<Range>").smartPointer.value().kind, SmartPointer::Kind::Shared);
  EXPECT_EQ(record("Unique<Range>").smartPointer.value().kind, SmartPointer::Kind::Unique);
  EXPECT_EQ(record("Weak<Range>").smartPointer.value().pointee, record("Range").type);
  EXPECT_FALSE(record("Intrusive<Range>").smartPointer);
  EXPECT_TRUE(record("Shared<Range>").isTestable);
  EXPECT_FALSE(record("Range").isTestable);
  EXPECT_EQ(record("Range").rangeElement->display, "int &");
  EXPECT_EQ(record("Range").constRangeElement->display, "const int &");
  EXPECT_EQ(record("Transaction").rangeElement, nullptr);
}

TEST_F(Classes, StandardSpecialisationsHaveALayout) {
  parse("#include <utility>\nstruct A { int x; };\nvoid f(const std::pair<A, double>&);");
  const Record& pair = record("std::pair<A, double>");
  EXPECT_EQ(pair.origin, Origin::Standard);
  EXPECT_EQ(pair.size, 16U);
  EXPECT_EQ(pair.templateArguments.at(0).type, record("A").type);
  EXPECT_THAT(pair.functions, IsEmpty());
}

}  // namespace
}  // namespace cxxtract
