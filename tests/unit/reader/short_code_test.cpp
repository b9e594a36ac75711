#include <gmock/gmock.h>

#include "tests/unit/reader/samples.h"

namespace cxxtract {
namespace {

using testing::IsEmpty;
using testing::Not;

class ShortCode : public testing::TestWithParam<std::tuple<Machine, const char*>> {
 protected:
  ShortCode() { reader.add({shortSamples(std::get<0>(GetParam()), std::get<1>(GetParam()))}); }

  CodeReader reader{tripleOf(std::get<0>(GetParam()))};
};

TEST_P(ShortCode, MayComputeAndBranch) {
  for (const std::string name :
       {"arithmetic", "branches", "global", "struct", "conversion", "backwards"}) {
    EXPECT_THAT(reader.shortCodeOf("short_" + name), Not(IsEmpty())) << name;
  }
}

TEST_P(ShortCode, NeverLoopsOrLeaves) {
  for (const std::string name :
       {"loop", "call", "tailCall", "pointer", "coldPart", "trap", "systemCall", "interrupt",
        "repeat", "otherStack", "otherReturn", "straight"}) {
    EXPECT_TRUE(reader.read("long_" + name, {})) << name;
    EXPECT_THAT(reader.shortCodeOf("long_" + name), IsEmpty()) << name;
  }
}

TEST_P(ShortCode, EndsWithTheLastInstructionThatMayRun) {
  EXPECT_EQ(reader.shortCodeOf("short_backwards").size(),
            std::get<0>(GetParam()) == Machine::Arm ? 12 : 5);
}

INSTANTIATE_TEST_SUITE_P(, ShortCode,
                         testing::Combine(testing::ValuesIn(kMachines),
                                          testing::Values("-O0", "-O2")));

}  // namespace
}  // namespace cxxtract
