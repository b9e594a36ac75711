#include "model/text.h"

#include <gtest/gtest.h>

#include "model/basics.h"

namespace cxxtract {
namespace {

TEST(Text, TakesOneCharacterAtATime) {
  std::string_view text = "a\xC3\xA9\xF0\x9F\x98\x80";
  EXPECT_EQ(takeCodePoint(text), 0x61U);
  EXPECT_EQ(takeCodePoint(text), 0xE9U);
  EXPECT_EQ(takeCodePoint(text), 0x1F600U);
  EXPECT_EQ(text, "");
}

TEST(Text, TakesOneByteOfWhatIsNotUtf8) {
  // Cut short, a stray continuation, too long, a surrogate, and beyond Unicode.
  for (const std::string_view bad :
       {"\xE2\x82", "\x80z", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    std::string_view rest = bad;
    EXPECT_EQ(takeCodePoint(rest), std::nullopt);
    EXPECT_EQ(rest, bad.substr(1));
  }
}

TEST(Text, SuggestsTheNearestNameIfItIsNear) {
  EXPECT_EQ(suggestion("Outptu", {"input", "output"}), " Did you mean 'output'?");
  EXPECT_EQ(suggestion("bundle", {"input", "output"}), "");
}

TEST(Text, IncludesWhateverADirectiveCanName) {
  EXPECT_EQ(includeLine("/a>b.h"), "#include \"/a>b.h\"\n");
  EXPECT_EQ(includeLine("/a\"b.h"), "#include </a\"b.h>\n");
  EXPECT_EQ(includeLine("zlib.h", HeaderName::OnIncludePath), "#include <zlib.h>\n");
  EXPECT_THROW(includeLine("/a\">b.h"), UserError);
  EXPECT_THROW(includeLine("/a\nb.h"), UserError);
}

}  // namespace
}  // namespace cxxtract
