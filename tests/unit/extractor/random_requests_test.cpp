#include <random>

#include "tests/unit/extractor/extraction.h"

namespace cxxtract {
namespace {

using RandomRequests = Extraction;
using testing::HasSubstr;

constexpr const char* kHeader = R"(
template <class T> struct Box {
  T value;
  template <class U> U as() const { return U(value); }
  T operator()(int) { return value; }
};
template <class T> T twice(T x) { return x + x; }
template <class T> constexpr T pi = T(3);
template <class T> bool operator==(Box<T>, Box<T>) { return true; }
enum Colour { red };
#define MAX(a, b) ((a) > (b) ? (a) : (b))
)";

/// A request that works, with a few of its words removed, repeated or replaced.
std::string damagedRequest(std::mt19937& random) {
  static const std::vector<Strings> requests{
      {"N", "=", "Box", "<", "int", ">"},
      {"Box", "<", "int", ">", "::", "as", "<", "double", ">"},
      {"N", "=", "twice", "(", "int", ")"},
      {"MAX", "(", "int", ",", "int", ")"},
      {"pi", "<", "double", ">"},
      {"operator", "==", "(", "Box<int>", ",", "Box<int>", ")"}};
  static const Strings words{
      "=",      "<",    ">",   "(",    ")",     ",",     "::",       "&",       "*",       "[",
      "]",      "{",    "}",   ";",    "\"",    "'",     "\n",       "#",       "/*",      "//",
      "\\",     " ",    "...", "1",    "~",     "void",  "red",      "Box",     "Colour",  "MAX",
      "const ", "auto", "é",   "\xFF", "value", "twice", "operator", "struct ", "decltype"};
  Strings request = requests[random() % requests.size()];
  for (unsigned edits = 1 + (random() % 3); edits > 0; --edits) {
    std::string& word = request[random() % request.size()];
    const Strings changes{"", word + word, words[random() % words.size()],
                          word + words[random() % words.size()]};
    word = changes[random() % changes.size()];
  }
  std::string text;
  for (const std::string& word : request) text += word;
  return text;
}

TEST_F(RandomRequests, AreGrantedOrRefusedByName) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 400; ++i) {
    const std::string request = damagedRequest(random);
    options.instantiations = {request};
    EXPECT_THAT(failure(kHeader),
                testing::AnyOf("no error", HasSubstr("--instantiate '" + request)));
  }
}

TEST_F(RandomRequests, NeedANameThatJavaCanSpell) {
  for (const char* request : {"Int Box=Box<int>", "2x=twice(int)", "my.pi=pi<double>"}) {
    options.instantiations = {request};
    EXPECT_THAT(failure(kHeader), HasSubstr("is no name"));
  }
}

}  // namespace
}  // namespace cxxtract
