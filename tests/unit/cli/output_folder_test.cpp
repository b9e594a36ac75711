#include "cli/output/output_folder.h"

#include <thread>

#include "tests/unit/cli/scratch.h"

namespace cxxtract {
namespace {

using testing::ElementsAre;
using Outputs = InScratchFolder;

void run(const std::map<std::string, std::string>& outputs) {
  OutputFolder folder("out");
  for (const auto& [file, text] : outputs) {
    writeFile(folder.stagingFolder() / file, text);
  }
  RunRecord record;
  folder.commit(record);
}

TEST_F(Outputs, LeaveNothingStaleAndSpareTheUsersFiles) {
  writeFile("out/src/Mine.java", "mine");
  run({{"a.jar", "1"}, {"src/java/a/A.java", "1"}});
  run({{"b.jar", "2"}});
  EXPECT_THAT(listFiles("out"), ElementsAre(".cxxtract/run.json", "b.jar", "src/Mine.java"));
  EXPECT_FALSE(fs::exists("out/src/java"));
}

TEST_F(Outputs, NeverReplaceAFileOfTheUsers) {
  run({{"a.jar", "1"}});
  writeFile("out/report.json", "mine");
  EXPECT_THAT([] { run({{"a.jar", "2"}, {"report.json", "2"}}); },
              refusesWith("report.json is not an earlier output"));
  EXPECT_THAT([] { run({{"report.json/x", "2"}}); }, refusesWith("is not a folder"));
  EXPECT_EQ(readFile("out/report.json"), "mine");
  EXPECT_EQ(readFile("out/a.jar"), "1");
}

TEST_F(Outputs, KeepAnEditedSourceButRepairADamagedJar) {
  run({{"a.jar", "1"}, {"src/a.cpp", "1"}});
  writeFile("out/a.jar", "damaged");
  writeFile("out/src/a.cpp", "edited");
  EXPECT_FALSE(OutputFolder("out").outputsAreIntact());
  EXPECT_THAT([] { run({{"src/a.cpp", "2"}}); }, refusesWith("was edited"));
  run({{"a.jar", "2"}});
  EXPECT_EQ(readFile("out/a.jar"), "2");
  EXPECT_EQ(readFile("out/src/a.cpp"), "edited");
}

TEST_F(Outputs, OfAFailedFirstRunLeaveNoFolder) {
  {
    const OutputFolder folder("new/out/");
    writeFile(folder.stagingFolder() / "a.jar", "1");
  }
  EXPECT_TRUE(fs::is_empty("."));
}

TEST_F(Outputs, OfARunKilledHalfWayAreStillKnown) {
  writeFile("out/a.jar", "new");
  writeFile("out/b.jar", "old");
  writeFile("victim", "old");
  writeFile("out/.cxxtract/run.json",
            R"({"key": "", "inputs": {}, "summary": "", "warning": "", "pending": {"a.jar": ")" +
                digest("new") + R"("}, "outputs": {"b.jar": ")" + digest("old") +
                R"(", "../victim": ")" + digest("old") + R"("}})");
  run({{"c.jar", "1"}});
  EXPECT_THAT(listFiles("."), ElementsAre("out/.cxxtract/run.json", "out/c.jar", "victim"));
}

TEST_F(Outputs, OfRunsAtOnceDoNotMix) {
  {
    std::vector<std::jthread> runs;
    for (const std::string name : {"a", "b", "c", "d"}) {
      runs.emplace_back([name] { run({{name + ".jar", name}, {"report.json", name}}); });
    }
  }
  EXPECT_THAT(listFiles("out"), ElementsAre(".cxxtract/run.json",
                                            readFile("out/report.json") + ".jar", "report.json"));
}

}  // namespace
}  // namespace cxxtract
