// Stronger evidence overrules weaker.

#include <gmock/gmock.h>

#include "tests/unit/contracts/claims.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kAdd = "struct Item; struct List { void* impl; void add(Item* item); };";

TEST(Evidence, TheCodeOverrulesTheName) {
  EXPECT_THAT(claimsOf(kAdd), testing::Contains("item kept by this [stored-object]"));
  const CodeFacts reads{.operands = {{}, {}}};
  EXPECT_THAT(claimsOf(kAdd, {.code = &reads}), IsEmpty());
}

TEST(Evidence, AnAttributeOverrulesTheCode) {
  const CodeFacts stores{.operands = {{}, {.pointer = {.holders = {0}}}}};
  Sketch sketch(kAdd);
  EXPECT_THAT(claimsOf(sketch, {.code = &stores}), ElementsAre("item kept by this [source]"));
  sketch.function().parameters[0].isNoEscape = true;
  EXPECT_THAT(claimsOf(sketch, {.code = &stores}), IsEmpty());
}

TEST(Evidence, ARuleOverrulesAnAttribute) {
  Sketch sketch(kAdd);
  sketch.function().parameters[0].isNoEscape = true;
  EXPECT_THAT(claimsOf(sketch, {{{.pattern = "List::add", .keeps = {{"item"}}}}}),
              ElementsAre("item kept by this [rule]"));
}

TEST(Evidence, ARuleSaysWhoFrees) {
  EXPECT_THAT(claimsOf(kAdd, {{{.pattern = "List::add", .adopts = {"item"}}}}),
              ElementsAre("item adopted [rule]"));
  EXPECT_THAT(claimsOf(kAdd, {{{.pattern = "List::add", .destroys = {{"1"}}}}}),
              ElementsAre("item destroyed [rule]"));
  EXPECT_THAT(claimsOf("struct Item; Item* make();",
                       {{{.pattern = "make", .result = Rule::Ownership::Owned}}}),
              ElementsAre("result owned [rule]"));
}

TEST(Evidence, ARuleMovesOrRemovesALength) {
  const std::string sum = "void sum(float* values, int n, int rows);";
  EXPECT_THAT(claimsOf(sum, {{{.pattern = "sum", .lengths = {{"values", "rows"}}}}}),
              ElementsAre("rows counts values [rule]"));
  EXPECT_THAT(claimsOf(sum, {{{.pattern = "sum", .lengths = {{"values", ""}}}}}), IsEmpty());
  EXPECT_THROW(claimsOf(sum, {{{.pattern = "sum", .lengths = {{"values", "cells"}}}}}), UserError);
}

TEST(Evidence, ALengthRuleTakesProducts) {
  EXPECT_THAT(claimsOf("struct A { int d; void add(int n, float* x, int k); };",
                       {{{.pattern = "A::add", .lengths = {{"x", "n * d*k*2"}}}}}),
              ElementsAre("x has length 2 n k d() [rule]"));
}

TEST(Evidence, ARuleTurnsOffAGuessedCheck) {
  EXPECT_THAT(claimsOf("struct A { int size() const; int at(int raw); };",
                       {{{.pattern = "A::at", .lengths = {{"raw", ""}}}}}),
              IsEmpty());
  EXPECT_THAT(claimsOf("struct Tree; void tree_free(Tree* tree);",
                       {{{.pattern = "tree_free", .destroys = std::vector<std::string>()}}}),
              IsEmpty());
}

TEST(Evidence, AFreeFunctionGetsTheContextOfTheMaker) {
  const std::string api =
      "struct Context; struct Shape; void drop(Context* c, Shape* s); void three(int, int, int);";
  const Rule rule{.pattern = "make", .free = "drop"};
  EXPECT_THAT(claimsOf(api + "Shape* make(int sides, Context* context);", {{rule}}),
              testing::IsSupersetOf(
                  {"result freed with context [rule]", "context kept by result [opaque-result]"}));
  EXPECT_THROW(claimsOf(api + "Shape* make();", {{rule}}), UserError);
  EXPECT_THROW(claimsOf(api + "Shape* make();", {{{.pattern = "make", .free = "three"}}}),
               UserError);
}

}  // namespace
}  // namespace cxxtract
