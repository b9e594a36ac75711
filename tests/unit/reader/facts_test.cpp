#include <gmock/gmock.h>

#include "tests/unit/reader/samples.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

constexpr int kBox = 0;
constexpr int kItem = 1;

auto onEveryMachine(std::initializer_list<SampleForm> forms) {
  std::vector<Build> builds;
  for (const Machine machine : kMachines) {
    for (const SampleForm form : forms) {
      builds.push_back({machine, form});
    }
  }
  return testing::ValuesIn(builds);
}

std::string nameOfBuild(const testing::TestParamInfo<Build>& info) { return nameOf(info.param); }

class Samples : public testing::TestWithParam<Build> {
 protected:
  CodeFacts read(const std::string& name) {
    return reader->read(name, sampleQuestion(name)).value();
  }
  OperandFacts itemOf(const std::string& name) { return read(name).operands.at(kItem); }

  Escape itemOfVirtual(const std::string& className, int index) {
    const std::string stub = "call" + className + std::to_string(index);
    addVirtualCall(*reader, GetParam().machine, stub, index);
    CodeQuestion question = sampleQuestion(stub);
    question.virtualClass = className;
    return reader->read(stub, question).value().operands.at(kItem).pointer;
  }

  std::unique_ptr<CodeReader> reader = readerOf(GetParam().machine, sampleLibrary(GetParam()));
};

/// What must hold however the library was built.
using AnyBuild = Samples;

TEST_P(AnyBuild, NothingThatEscapesIsOnlyRead) {
  for (const char* word : {"keeps", "global", "escapes"}) {
    for (const std::string& name : samplesNamed(word)) {
      EXPECT_FALSE(itemOf(name).pointer.isOnlyRead()) << name;
    }
  }
  EXPECT_FALSE(itemOf("copies_name").contents.isOnlyRead());
  EXPECT_FALSE(itemOfVirtual("4Sink", 1).isOnlyRead());
  EXPECT_FALSE(itemOfVirtual("8Abstract", 0).isOnlyRead());
}

TEST_P(AnyBuild, NothingThatIsSharedIsFresh) {
  for (const std::string& name : samplesNamed("shared")) {
    EXPECT_EQ(read(name).freshResult, std::nullopt) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Forms, AnyBuild,
                         onEveryMachine({SampleForm::Shared, SampleForm::Archive, SampleForm::Clang,
                                         SampleForm::Ir, SampleForm::Unoptimised,
                                         SampleForm::Vectorised, SampleForm::Static}),
                         nameOfBuild);

class OptimisedBuild : public Samples {};

TEST_P(OptimisedBuild, OnlyRead) {
  for (const std::string& name : samplesNamed("reads")) {
    if (name == "reads_by_flag" && GetParam().form == SampleForm::Ir) {
      continue;  // IR is read without its branches
    }
    EXPECT_THAT(itemOf(name).pointer.holders, IsEmpty()) << name;
    EXPECT_FALSE(itemOf(name).pointer.isOutOfSight) << name;
  }
}

TEST_P(OptimisedBuild, Holders) {
  for (const std::string& name : samplesNamed("keeps")) {
    EXPECT_THAT(itemOf(name).pointer.holders, ElementsAre(kBox)) << name;
  }
  for (const std::string& name : samplesNamed("global")) {
    EXPECT_THAT(itemOf(name).pointer.holders, ElementsAre(held_by::kGlobal)) << name;
    EXPECT_EQ(itemOf(name).isInOneVariable && name != "global_of_thread",
              name == "global_variable" || name == "global_in_needed_library")
        << name;
  }
  EXPECT_THAT(itemOf("fresh_holding_item").pointer.holders, ElementsAre(held_by::kResult));
  EXPECT_EQ(itemOf("escapes_to_virtual").pointer, Escape{.isOutOfSight = true});
}

TEST_P(OptimisedBuild, Contents) {
  const OperandFacts item = itemOf("copies_name");
  EXPECT_TRUE(item.pointer.isOnlyRead());
  EXPECT_THAT(item.contents.holders, ElementsAre(kBox));
  EXPECT_THAT(item.copiedOffsets, Optional(ElementsAre(8)));
  EXPECT_TRUE(itemOf("reads_text").contents.isOnlyRead());
}

TEST_P(OptimisedBuild, FreedAndSought) {
  EXPECT_TRUE(itemOf("frees_on_one_path").mayBeFreed);
  EXPECT_FALSE(itemOf("keeps_in_vector").mayBeFreed);
  EXPECT_THAT(itemOf("seeks_in_vector").soughtIn, ElementsAre(kBox));
  EXPECT_THAT(itemOf("seeks_in_vector").pointer.holders, IsEmpty());
  EXPECT_THAT(itemOf("reads_field").soughtIn, IsEmpty());
}

TEST_P(OptimisedBuild, Results) {
  for (const std::string& name : samplesNamed("fresh")) {
    const bool isC = name == "fresh_or_null" || name == "fresh_from_hook";
    EXPECT_EQ(read(name).freshResult, isC ? Allocator::Malloc : Allocator::New) << name;
  }
  EXPECT_EQ(itemOf("out_fresh").freshOut, Allocator::New);
  EXPECT_EQ(read("returns_item").resultOperand, kItem);
  EXPECT_EQ(read("shared_field").resultOperand, std::nullopt);
  EXPECT_TRUE(read("shared_field").operands[kBox].contents.isReturned);
  EXPECT_THAT(read("shared_stored").resultHolders, ElementsAre(kBox));
}

TEST_P(OptimisedBuild, ArgumentsInEveryPlace) {
  using enum CodeQuestion::Operand;
  const CodeQuestion seven{{Pointer, Integer, Integer, Integer, Integer, Integer, Pointer}};
  EXPECT_THAT(reader->read("keepSeventh", seven)->operands[6].pointer.holders, ElementsAre(0));
  const CodeQuestion floats{{Float, Pointer, Float, Pointer}};
  EXPECT_THAT(reader->read("keepAfterFloats", floats)->operands[3].pointer.holders, ElementsAre(1));
}

TEST_P(OptimisedBuild, Overriders) {
  EXPECT_TRUE(itemOfVirtual("4Sink", 0).isOnlyRead());
  EXPECT_EQ(itemOfVirtual("4Sink", 1), Escape{{kBox}});
  EXPECT_TRUE(itemOfVirtual("7Missing", 0).isOutOfSight);
  EXPECT_TRUE(itemOfVirtual("", 0).isOutOfSight);
}

TEST_P(OptimisedBuild, Evidence) {
  EXPECT_EQ(read("keeps_in_map").isFromMachineCode, GetParam().form != SampleForm::Ir);
  EXPECT_TRUE(read("keeps_in_needed_library").isFromMachineCode);
  EXPECT_EQ(reader->read("nowhereDefined", {}), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Forms, OptimisedBuild,
                         onEveryMachine({SampleForm::Shared, SampleForm::Archive, SampleForm::Clang,
                                         SampleForm::Ir}),
                         nameOfBuild);

TEST(Machines, UnoptimisedCodeGivesTheSameFacts) {
  const auto factsOn = [](Machine machine) {
    const auto reader = readerOf(machine, sampleLibrary({machine, SampleForm::Unoptimised}));
    std::map<std::string, std::string> all;
    for (const char* word : {"reads", "keeps", "global", "fresh", "frees", "returns"}) {
      for (const std::string& name : samplesNamed(word)) {
        const CodeFacts facts = reader->read(name, sampleQuestion(name)).value();
        const OperandFacts& item = facts.operands[kItem];
        all[name] = testing::PrintToString(
            std::tuple(item.pointer.holders, item.pointer.isOnlyRead(), item.mayBeFreed,
                       facts.freshResult.has_value(), facts.resultOperand));
      }
    }
    return all;
  };
  const auto expected = factsOn(Machine::Linux);
  for (const Machine machine : {Machine::Arm, Machine::Windows}) {
    for (const auto& [name, facts] : factsOn(machine)) {
      EXPECT_EQ(facts, expected.at(name)) << name << " on " << tripleOf(machine);
    }
  }
}

TEST(Dll, AnImportComesFromTheFileThatItNames) {
  const std::filesystem::path needed = sampleFolder() / "neededWindows.dll";
  const auto keeperWith = [&](const std::filesystem::path& other) {
    CodeReader reader(tripleOf(Machine::Windows));
    reader.add({sampleLibrary({Machine::Windows})});
    reader.add({other});
    const std::string name = "keeps_in_needed_library";
    return reader.read(name, sampleQuestion(name)).value().operands[kItem].pointer;
  };
  EXPECT_EQ(keeperWith(needed), Escape{{kBox}});
  std::filesystem::copy_file(needed, sampleFolder() / "namesake.dll");
  EXPECT_EQ(keeperWith(sampleFolder() / "namesake.dll"), Escape{.isOutOfSight = true});
}

}  // namespace
}  // namespace cxxtract
