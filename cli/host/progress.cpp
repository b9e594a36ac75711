#include "cli/host/progress.h"

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "cli/host/resource_limits.h"
#include "model/run/focus.h"
#include "model/run/stopwatch.h"

namespace cxxtract {
namespace {

using std::chrono::seconds;

constexpr std::chrono::milliseconds kTick(200);

std::chrono::nanoseconds processorTime() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Of those that have ended.
std::chrono::microseconds timeOfOtherPrograms() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

Progress::Progress(seconds timeLimit, seconds betweenLines)
    : timeLimit_(timeLimit),
      betweenLines_(betweenLines),
      watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

void Progress::begin(const std::string& stage) {
  dropFocus();
  const std::scoped_lock lock(mutex_);
  stage_ = stage;
  state_.clear();
  began_ = printed_ = Clock::now();
  computed_ = {};
  spdlog::info(stage);
}

void Progress::advance(const std::string& state) {
  const std::scoped_lock lock(mutex_);
  state_ = state + ", ";
  computed_ = {};
}

void Progress::advance() {
  const std::scoped_lock lock(mutex_);
  computed_ = {};
}

void Progress::finish(const std::string& step) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point began = std::exchange(finished_, Clock::now());
  const auto before = std::exchange(spent_, processorTime() + timeOfOtherPrograms());
  const std::string charges = takeCharges();
  spdlog::debug("  {}: {:.2f} s, {:.2f} s of CPU{}", step,
                std::chrono::duration<double>(finished_ - began).count(), (spent_ - before).count(),
                charges.empty() ? "" : " (" + charges + ")");
}

void Progress::watch(const std::stop_token& stop) {
  std::condition_variable_any sleep;
  std::unique_lock lock(mutex_);
  std::chrono::nanoseconds used = processorTime();
  while (!sleep.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
    // Neither a busy machine nor one with many cores should reach the limit sooner.
    const std::chrono::nanoseconds before = std::exchange(used, processorTime());
    computed_ += std::min<Clock::duration>(used - before, kTick);
    if (computed_ > timeLimit_) {
      const std::string focus = oldestFocus();
      giveUp(fmt::format("one step took over {} s, the --time-limit, in: {}{}", timeLimit_.count(),
                         stage_, focus.empty() ? "" : "\nIt was working on " + focus + "."));
    }
    checkMemory();
    if (const Clock::time_point now = Clock::now(); now - printed_ >= betweenLines_) {
      printed_ = now;
      spdlog::info("{}: {}{} s", stage_, state_, duration_cast<seconds>(now - began_).count());
    }
  }
}

}  // namespace cxxtract
