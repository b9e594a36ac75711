#include "metadata/javadoc/javadoc.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>

namespace cxxtract {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr size_t kWidth = 200;

JavaMethod declared(const std::string& name, const std::string& comment = "") {
  return {.doc = {.comment = comment, .signature = name + "()"},
          .result = Primitive::Void,
          .name = name};
}

std::vector<JavaClass> library() {
  return {{.name = {"p", "Valve"},
           .cppName = "ns::Valve",
           .methods = {declared("open", "/// Lets it flow.")}},
          {.name = {"p", "Pump"},
           .cppName = "ns::Pump",
           .extends = {JavaClassName{"p", "Valve"}},
           .methods = {declared("start")}},
          {.name = {"p", "Mode"},
           .cppName = "ns::Mode",
           .modifiers = {Modifier::Public, Modifier::Sealed},
           .fields = {{.doc = {.signature = "MODE_FAST"}, .name = "MODE_FAST"}}},
          {.name = {"p", "Jam"}, .cppName = "ns::Jam", .kind = JavaClass::Kind::Class},
          {.name = {"p", "Secret"}, .cppName = "ns::Secret", .doc = {.isInternal = true}}};
}

std::string inPump(const JavaMethod& method) {
  static const std::vector<JavaClass> kClasses = library();
  static const JavaIndex kIndex(kClasses);
  static const JavadocLinks kLinks(kClasses, kIndex);
  std::vector<std::string> lines;
  std::ranges::transform(javadocOf(method, kClasses[1], kLinks, kWidth).lines,
                         std::back_inserter(lines), &SourceText::plain);
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string render(const std::string& comment) {
  return inPump({.doc = {.comment = comment}, .result = Primitive::Void, .name = "f"});
}

JavaMethod withSignature(const std::string& comment) {
  return {
      .doc = {.comment = comment,
              .signature = "int f(size_t in, T* out)",
              .position = {"/home/me/pump.h", 7},
              .cppResult = "int"},
      .result = Primitive::Int,
      .name = "f",
      .parameters = {{.type = Primitive::Long, .name = "in_", .cppName = "in", .cppType = "size_t"},
                     {.annotations = {at::Nullable{}}, .name = "out", .cppType = "T *"}}};
}

TEST(Javadoc, ReadsEveryStyleOfComment) {
  for (const char* comment :
       {"/// One\n/// two.", "//! One\r\n  //! two.", "// One\n// two.", "/** One\n\ttwo. */",
        "/*!\n * One\n * two.\n **/", "/*\n** One\n** two.\n*/", "///< One two.",
        "/**< One two. */", "/* One */\n/* two. */", "////////\n// One\n// two.\n// ------",
        "/** \\ingroup g\n \\brief One two. @{ */"}) {
    EXPECT_EQ(render(comment), "One two.") << comment;
  }
}

TEST(Javadoc, PutsTheBriefFirstAndKeepsItWhole) {
  EXPECT_EQ(render("/// More.\n/// @brief Pumps, e.g. water."),
            "Pumps, e.g.&nbsp;water.\n\n<p>More.");
}

TEST(Javadoc, TurnsCommandsIntoTags) {
  EXPECT_EQ(inPump(withSignature(R"(/** Does it.
      \param[in] in how
        much
      @param gone not here
      \return litres \retval -1 when dry
      \throws Jam if stuck
      \throws std::range_error if \p in is 0
      \note Loud. */)")),
            R"(Does it.

<p><b>Note:</b> Loud.

<p><b>In C++, gone:</b> not here

<p><b>C++:</b> {@code int f(size_t in, T* out)} in pump.h:7

@param in_ how much
@param out {@code T *}, or null
@return litres

<ul>
<li>{@code -1} when dry
</ul>
@throws Jam if stuck
@throws CppException {@code std::range_error} if {@code in} is 0)");
}

TEST(Javadoc, SummarisesByTheSignatureWhereThereIsNoComment) {
  EXPECT_EQ(inPump(withSignature("")), R"({@code int f(size_t in, T* out)}

<p><b>Declared</b> in pump.h:7

@param in_ {@code size_t}
@param out {@code T *}, or null
@return {@code int})");
}

TEST(Javadoc, GivesAnOverrideItsBasesComment) {
  EXPECT_THAT(inPump(declared("open")), StartsWith("Lets it flow."));
}

TEST(Javadoc, KeepsCodeAsItIs) {
  for (const char* comment :
       {"/// Use:\n/// \\code{.cpp}\n/// if (a < b) {\n///   f();\n/// }\n/// \\endcode",
        "/** Use:\n\t@verbatim\n\tif (a < b) {\n\t  f();\n\t}\n\t@endverbatim\n*/",
        "/// Use:\n/// ```cpp\n/// if (a < b) {\n///   f();\n/// }\n/// ```",
        "// Use:\n//   if (a < b) {\n//     f();\n//   }"}) {
    EXPECT_EQ(render(comment), "Use:\n\n<pre>{@code\nif (a < b) {\n  f();\n}\n}</pre>") << comment;
  }
  EXPECT_THAT(render("/// A\n/// @code } /* \\u0041 */ @x @endcode"),
              EndsWith("<pre>\n} /* &#92;u0041 *&#47; &#64;x\n</pre>"));
}

TEST(Javadoc, NestsLists) {
  EXPECT_EQ(render("/// A:\n/// - one\n///   more\n///   1. inner\n/// - two"),
            "A:\n\n<ul>\n<li>one more\n<ol>\n<li>inner\n</ol>\n<li>two\n</ul>");
  EXPECT_EQ(render("/// At most\n/// 10. Then stop."), "At most 10. Then stop.");
}

TEST(Javadoc, RendersInlineMarkup) {
  EXPECT_EQ(render("/// **A** *b* `c<d>` \\c e, <b>f</b> [g](https://example.org/x)"),
            "<b>A</b> <i>b</i> {@code c<d>} {@code e}, <b>f</b> "
            "<a href=\"https://example.org/x\">g</a>");
  EXPECT_EQ(render("/// char *a, *b; 2 * x * y"), "char *a, *b; 2 * x * y");
}

TEST(Javadoc, LinksWhatIsBound) {
  EXPECT_EQ(render("/// Valve, ns::Valve::open, start(), open(), MODE_FAST."),
            "{@link Valve}, {@link Valve#open ns::Valve::open}, {@link #start start()}, "
            "{@link Valve#open open()}, {@link Mode#MODE_FAST MODE_FAST}.");
  EXPECT_EQ(render("/// \\link ns::Valve Valve \\endlink, \\ref start"),
            "{@link Valve}, {@link #start}");
  EXPECT_EQ(render("/// Pump, Secret, start, stop(), Valve.h, %Valve"),
            "Pump, Secret, start, stop(), Valve.h, Valve");
}

TEST(Javadoc, LeavesTextAsText) {
  EXPECT_EQ(render("// */ \\u002a <script> {@link X} @hidden \x01p/Pump\x02 [a](javascript:b)"),
            "*&#47; &#92;u002a &lt;script&gt; {&#64;link X} &#64;hidden p/Pump [a](javascript:b)");
}

TEST(Javadoc, SaysWhyItIsDeprecated) {
  JavaMethod method = declared("f");
  method.doc.deprecation = "use start()";
  EXPECT_THAT(inPump(method), EndsWith("@deprecated use {@link #start start()}"));
  EXPECT_THAT(render("/// Old.\n/// \\deprecated"), HasSubstr("@deprecated The header"));
}

TEST(Javadoc, NoCommentEscapes) {
  const std::array pieces{
      "*/",    "/*",   "*",      "/",       "//",        "\\",        "u",     "\\u000a", "@",
      "{",     "}",    "{@",     "<",       ">",         "<script>",  "<b>",   "</b>",    "`",
      "```",   " ",    " ",      "\n",      "\n//",      "\n// - ",   "\r",    "\t",      "\x01",
      "\x02",  "\x1a", "\\code", "@param ", "\\endcode", "\\throws ", "\\c ",  "\\ref ",  "#",
      "Valve", "::",   "[",      "](",      "http://a",  ")",         "<pre>", "\\par",   "|"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (int round = 0; round < 20'000; ++round) {
    std::string comment = "//";
    for (size_t count = random() % 24; count > 0; --count) {
      comment += pieces.at(random() % pieces.size());
    }
    const std::string text = inPump(withSignature(comment));
    ASSERT_EQ(text.find("*/"), std::string::npos) << comment;
    ASSERT_EQ(text.find_first_of("\\\r\t\x1a"), std::string::npos) << comment;
    ASSERT_THAT(text, HasSubstr("\n@return ")) << comment;
  }
}

}  // namespace
}  // namespace cxxtract
