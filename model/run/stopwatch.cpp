#include "model/run/stopwatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

namespace cxxtract {
namespace {

using Seconds = std::chrono::duration<double>;

struct Charge {
  std::string_view work;
  Seconds time{};
};

struct Charges {
  std::mutex mutex;
  std::vector<Charge> all;
};

Charges& charges() {
  static Charges charges;
  return charges;
}

Seconds threadTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Stopwatch::Stopwatch(const char* work) : work_(work), since_(threadTime()) {}

void Stopwatch::switchTo(const char* work) {
  const std::string_view ended = std::exchange(work_, work);
  const Seconds began = std::exchange(since_, threadTime());
  const std::scoped_lock lock(charges().mutex);
  std::vector<Charge>& all = charges().all;
  const auto known = std::ranges::find(all, ended, &Charge::work);
  (known == all.end() ? all.emplace_back(Charge{ended}) : *known).time += since_ - began;
}

std::string takeCharges() {
  const std::scoped_lock lock(charges().mutex);
  std::string text;
  for (const Charge& charge : std::exchange(charges().all, {})) {
    text += fmt::format("{}{} {:.2f}", text.empty() ? "" : ", ", charge.work, charge.time.count());
  }
  return text;
}

}  // namespace cxxtract
