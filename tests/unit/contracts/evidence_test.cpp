// Stronger evidence overrules weaker.

#include <gmock/gmock.h>

#include "tests/unit/contracts/claims.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string kAdd = "struct Item; struct List { void* impl; void add(Item* item); };";

TEST(Evidence, TheBodyOverrulesTheName) {
  EXPECT_THAT(claimsOf(kAdd), testing::Contains("item kept by this [stored-object]"));
  const StubFacts reads{.slots = {{}, {.capture = Capture::None, .isAlwaysDereferenced = true}}};
  EXPECT_THAT(claimsOf(kAdd, {.facts = &reads}), ElementsAre("item not null [source]"));
}

TEST(Evidence, AnAttributeOverrulesTheBody) {
  const StubFacts stores{.slots = {{}, {.capture = Capture::Stored, .storedIn = {0}}}};
  Sketch sketch(kAdd);
  EXPECT_THAT(claimsOf(sketch, {.facts = &stores}), ElementsAre("item kept by this [source]"));
  sketch.function().parameters[0].isNoEscape = true;
  EXPECT_THAT(claimsOf(sketch, {.facts = &stores}), IsEmpty());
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
  EXPECT_THAT(claimsOf(kAdd, {{{.pattern = "List::add", .destroys = {"1"}}}}),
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

}  // namespace
}  // namespace cxxtract
