#include "cli/host/progress.h"

#include <gmock/gmock.h>
#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>

#include <sstream>

namespace cxxtract {
namespace {

using namespace std::chrono_literals;

TEST(Progress, RepeatsALongStageWithItsCountAndWaitingIsFree) {
  std::ostringstream lines;
  const auto usual = spdlog::default_logger();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(
      "test", std::make_shared<spdlog::sinks::ostream_sink_mt>(lines)));
  spdlog::default_logger()->set_pattern("%v");
  {
    Progress progress(1s, /*betweenLines=*/0s);
    progress.begin("Compiling (8)");
    progress.advance("2 of 8 done");
    std::this_thread::sleep_for(1500ms);
  }
  spdlog::set_default_logger(usual);
  EXPECT_THAT(lines.str(),
              testing::MatchesRegex("Compiling .8.\n(Compiling .8.: 2 of 8 done, [0-9]+ s\n)+"));
}

}  // namespace
}  // namespace cxxtract
