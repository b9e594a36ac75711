#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Selecting = Extraction;

constexpr const char* kLibrary = R"(namespace lib {
  namespace detail { struct Needed { int n(); }; struct Spare { int s(); }; }
  enum Mode { Fast };
  struct Base {};
  struct Widget : Base { detail::Needed part(Mode); int size(); };
  bool operator==(Widget, Widget);
  template <class T> struct Vec { T x; };
  using vec = Vec<float>;
  using ivec = Vec<int>;
  int other();
})";

TEST_F(Selecting, InternalNamespacesGoAsFarAsNeeded) {
  parse(kLibrary);
  EXPECT_EQ(reason(function("lib::detail::Needed::n")), "");
  EXPECT_EQ(reason(record("lib::detail::Spare")), "internal");
  EXPECT_EQ(reason(function("lib::detail::Spare::s")), "internal");
}

TEST_F(Selecting, IncludeBringsWhatTheMatchNeeds) {
  options.includes = {"lib::Widget", "lib::vec", "typo"};
  parse(kLibrary);
  EXPECT_EQ(reason(record("lib::Base")), "");
  EXPECT_EQ(reason(only(api.enums, "lib::Mode")), "");
  EXPECT_EQ(reason(function("lib::operator==")), "");
  EXPECT_EQ(reason(field("lib::Vec<float>::x")), "");
  EXPECT_EQ(reason(record("lib::Vec<int>")), "excluded");
  EXPECT_EQ(reason(function("lib::other")), "excluded");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("'typo' matches nothing")));
}

TEST_F(Selecting, AnIncludedMemberComesWithoutItsSiblings) {
  options.includes = {"lib::Widget::size"};
  parse(kLibrary);
  EXPECT_THAT(signatures("*"), ElementsAre("int lib::Widget::size()"));
  EXPECT_EQ(reason(record("lib::Widget")), "");
}

TEST_F(Selecting, ExcludeCoversMembersAndAliases) {
  options.excludes = {"lib::Widget", "lib::ivec"};
  parse(kLibrary);
  EXPECT_EQ(reason(function("lib::Widget::size")), "excluded");
  EXPECT_EQ(reason(record("lib::Vec<int>")), "excluded");
  EXPECT_EQ(reason(record("lib::detail::Needed")), "internal");
  EXPECT_EQ(reason(function("lib::other")), "");
}

TEST_F(Selecting, NamespacesTakeTheirPublicNames) {
  parse(R"(
    namespace a { inline namespace v1 { int f(); } namespace { int g(); } namespace v2 { int h(); } using namespace v2; }
    namespace Math_3_1 { int i(); }
    namespace Math { using namespace Math_3_1; }
    namespace user { using namespace Math_3_1; }
  )");
  EXPECT_THAT(signatures("*"),
              ElementsAre("int a::f()", "int a::g()", "int a::h()", "int Math::i()"));
  EXPECT_EQ(function("a::h").callee, "::a::v2::h");
}

TEST_F(Selecting, AWrappersCHeaderIsItsOwn) {
  write("include/sound.h", "int play();");
  options.flags = {"-I" + (folder / "include").string()};
  parse("#include <sound.h>\nint wrap();", "include/sound.hh");
  EXPECT_THAT(signatures("*"), ElementsAre("int play()", "int wrap()"));
}

TEST_F(Selecting, AnIncludeFolderBelowTheSystemsIsALibrarys) {
  write("system/kit5/Core/bytes.h", "int bytes();");
  options.flags = {"-isystem", folder / "system", "-I" + (folder / "system/kit5/Core").string()};
  parse("#include <bytes.h>\nint text();", "system/kit5/Core/text.hpp");
  EXPECT_THAT(signatures("*"), ElementsAre("int bytes()", "int text()"));
}

TEST_F(Selecting, AFolderOfOnlyFoldersIsOneLibrary) {
  write("include/lib/util/start.h", "int start();");
  options.flags = {"-I" + (folder / "include").string()};
  parse("#include <lib/util/start.h>\nint read();", "include/lib/parsers/read.hpp");
  EXPECT_THAT(signatures("*"), ElementsAre("int start()", "int read()"));
  write("include/lib/parsers.hpp", "");
  parse("#include <lib/util/start.h>\nint read();", "include/lib/parsers/read.hpp");
  EXPECT_THAT(signatures("*"), ElementsAre("int read()"));
}

}  // namespace
}  // namespace cxxtract
