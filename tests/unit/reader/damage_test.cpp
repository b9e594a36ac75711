#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "tests/unit/reader/samples.h"

namespace cxxtract {
namespace {

/// Asks all that the samples are for.
std::vector<std::optional<CodeFacts>> readAll(Machine machine, const std::string& bytes) {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names;
    for (const char* word : {"reads", "keeps", "escapes", "shared"}) {
      std::ranges::copy(samplesNamed(word), std::back_inserter(names));
    }
    return names;
  }();
  const std::filesystem::path file = sampleFolder() / "damaged";
  std::ofstream(file, std::ios::binary) << bytes;
  CodeReader reader(tripleOf(machine));
  reader.add({file});
  addVirtualCall(reader, machine, "take", 1);
  std::vector<std::optional<CodeFacts>> all;
  for (const std::string& name : kNames) {
    all.push_back(reader.read(name, sampleQuestion(name)));
  }
  all.push_back(reader.read("take", {sampleQuestion("take").operands, false, "4Sink"}));
  return all;
}

std::string damaged(std::string bytes, unsigned seed) {
  std::mt19937 random(seed);
  // The headers and tables at either end are small, and would seldom be hit.
  const size_t size = seed % 3 == 0 ? 2048 : bytes.size();
  const size_t start = seed % 6 == 0 ? bytes.size() - size : 0;
  for (unsigned count = 1U << (random() % 9); count > 0; --count) {
    const size_t at = start + (random() % (size - 8));
    const unsigned way = random() % 4;
    for (size_t next = at; next < at + (way == 0 ? 8 : way == 1 ? 4 : 1); ++next) {
      bytes[next] = static_cast<char>(way == 0 ? 0xFF : random());
    }
  }
  return seed % 50 == 1 ? bytes.substr(0, random() % bytes.size()) : bytes;
}

class Damage : public testing::TestWithParam<Machine> {};

TEST_P(Damage, WhatIsNoLibraryHidesEverything) {
  const std::string library = bytesOf(sampleLibrary({GetParam()}));
  for (const std::string& bytes :
       {std::string(), std::string("!<arch>\nnonsense"), library.substr(0, library.size() / 2)}) {
    std::vector<std::optional<CodeFacts>> all = readAll(GetParam(), bytes);
    EXPECT_TRUE(all.back().value().operands[1].pointer.isOutOfSight);
    all.pop_back();
    EXPECT_THAT(all, testing::Each(std::nullopt));
  }
}

TEST_P(Damage, BytesThatAreNoCodeAreOutOfSight) {
  std::string bytes = bytesOf(sampleLibrary({GetParam()}));
  // The store of the second argument through the first, and a return.
  const std::string store = GetParam() == Machine::Arm
                                ? std::string("\x01\0\0\xF9\xC0\x03\x5F\xD6", 8)
                            : GetParam() == Machine::Linux ? "\x48\x89\x37\xC3"
                                                           : "\x48\x89\x11\xC3";
  for (size_t at = bytes.find(store); at != std::string::npos; at = bytes.find(store, at + 1)) {
    bytes.replace(at, 4, GetParam() == Machine::Arm ? "\xFF\xFF\xFF\xFF" : "\x06\x06\x06\x06");
  }
  std::ofstream(sampleFolder() / "odd.so", std::ios::binary) << bytes;
  EXPECT_EQ(readerOf(GetParam(), sampleFolder() / "odd.so")
                ->read("keeps_field", sampleQuestion("keeps_field"))
                ->operands[1]
                .pointer,
            Escape{.isOutOfSight = true});
}

// READER_SEEDS asks for a longer run.
TEST_P(Damage, RandomChangesNeverCrashAndAnswersRepeat) {
  const char* wish = std::getenv("READER_SEEDS");
  const unsigned seeds = wish == nullptr ? 60 : std::stoul(wish);
  for (const SampleForm form : {SampleForm::Shared, SampleForm::Archive}) {
    const std::string library = bytesOf(sampleLibrary({GetParam(), form}));
    unsigned readable = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
      const std::string bytes = damaged(library, seed);
      const auto answers = readAll(GetParam(), bytes);
      readable += answers.front() ? 1 : 0;
      if (seed % 8 == 2) {
        EXPECT_TRUE(answers == readAll(GetParam(), bytes)) << "seed " << seed;
      }
    }
    EXPECT_GT(readable, seeds / 5) << "the damage stops at the headers";
  }
}

INSTANTIATE_TEST_SUITE_P(Machines, Damage, testing::ValuesIn(kMachines));

}  // namespace
}  // namespace cxxtract
