// What is made of the facts that reading the code gives.

#include <gmock/gmock.h>

#include "tests/unit/contracts/claims.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string kItem = "struct Item { ~Item(); private: void* impl; };";

std::vector<std::string> read(const std::string& text, CodeFacts code) {
  code.isFromMachineCode = true;
  return claimsOf(kItem + text, {.code = &code});
}

OperandFacts storedIn(int holder) { return {.pointer = {.holders = {holder}}}; }

TEST(Code, WhatIsStoredIsKeptWhateverTheName) {
  EXPECT_THAT(read("struct A { void* impl; void find(Item& item); };", {{{}, storedIn(0)}}),
              ElementsAre("item kept by this [machine code]"));
  EXPECT_THAT(read("void look(const char* text);", {{storedIn(held_by::kGlobal)}}),
              ElementsAre("text kept by library [machine code]"));
}

TEST(Code, OfTwoThatPointAtEachOtherTheContainerKeeps) {
  const CodeFacts both{{storedIn(1), storedIn(0)}};
  EXPECT_THAT(read("struct A { void link(Item* child); };", both),
              ElementsAre("child kept by this [machine code]"));
  EXPECT_THAT(read("struct A { void link(Item* parent); };", both),
              ElementsAre("this kept by parent [machine code]"));
}

TEST(Code, AnObjectThatEntersItselfInAListCanStillBeClosed) {
  EXPECT_THAT(read("struct A { void start(); };", {{storedIn(held_by::kGlobal)}}), IsEmpty());
}

TEST(Code, ARequestWhoseTrailIsLostPilesNothingUp) {
  const std::string db = "struct Db { void* impl; void write(Item* batch, Item* log); };";
  const OperandFacts lost{.pointer = {.holders = {0, 2}, .isOutOfSight = true}};
  EXPECT_THAT(read(db, {{{}, lost, {}}}),
              ElementsAre("batch kept by this [machine code]", "batch replaced [latest-input]"));
  EXPECT_THAT(read(db, {{{}, storedIn(0), {}}}), ElementsAre("batch kept by this [machine code]"));
}

TEST(Code, AStringIsKeptIfItsCharactersAre) {
  const std::string text = "struct A { const char* at; void scan(const string& text); };";
  EXPECT_THAT(read(text, {{{}, {.contents = {.holders = {0}}, .copiedOffsets = {{0}}}}}),
              Contains("text kept by this [machine code]"));
  EXPECT_THAT(read(text, {{{}, {.contents = {.holders = {0}}, .copiedOffsets = {{8}}}}}),
              Not(Contains(HasSubstr("kept"))));
}

TEST(Code, OnlyWhatNewMadeAndDeleteCanFreeIsJavas) {
  const CodeFacts byNew{.freshResult = Allocator::New};
  EXPECT_THAT(read("Item* make();", byNew), ElementsAre("result owned [machine code]"));
  const auto callers = ElementsAre("result is the caller's [machine code]");
  EXPECT_THAT(read("Item* make();", {.freshResult = Allocator::NewArray}), callers);
  EXPECT_THAT(read("char* make();", {.freshResult = Allocator::Malloc}), callers);
  EXPECT_THAT(read("struct Handle; Handle* make();", byNew), callers);
  EXPECT_THAT(read("struct Base { virtual void f(); }; Base* make();", byNew), callers);
  EXPECT_THAT(read("struct Derived : Item {}; Item* make();", byNew), callers);
  EXPECT_THAT(read("struct Counted { void ref(); void unref(); }; Counted* make();", byNew),
              callers);
  EXPECT_THAT(read("struct Job { void release(); }; Job* make();", byNew), callers);
  EXPECT_THAT(read("void* make();", {.freshResult = Allocator::Malloc}), IsEmpty());
}

TEST(Code, AFreshResultKeepsItsMakerOnlyIfItMayNeedIt) {
  const std::string text = "struct A { ~A(); Item* make() const; private: void* impl; };";
  const auto keeps = Contains(HasSubstr("this kept by result"));
  const auto with = [&](const OperandFacts& maker) {
    return read(text, {.operands = {maker}, .freshResult = Allocator::New});
  };
  EXPECT_THAT(with({}), Not(keeps));
  EXPECT_THAT(with({.contents = {.holders = {held_by::kResult}}}), keeps);
  EXPECT_THAT(with({.pointer = {.isOutOfSight = true}}), keeps);
  EXPECT_THAT(with({.contents = {.isOutOfSight = true}}), keeps);
}

TEST(Code, WhatIsPutOnAListToRemoveLaterIsNotReleased) {
  EXPECT_THAT(read("struct A { void remove(Item* item); };",
                   {{{}, {.pointer = {.holders = {0}}, .soughtIn = {0}}}}),
              Not(Contains(HasSubstr("released"))));
}

}  // namespace
}  // namespace cxxtract
