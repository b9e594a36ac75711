#include "model/run/focus.h"

#include <fmt/format.h>

#include <chrono>
#include <list>
#include <mutex>

namespace cxxtract {
namespace {

struct Focus {
  std::string declaration;
  Position position;
  std::chrono::steady_clock::time_point since;
};

struct Threads {
  std::mutex mutex;
  std::list<Focus> all;
};

Threads& threads() {
  static Threads threads;
  return threads;
}

/// One thread's place among them.
class Seat {
 public:
  Seat() {
    const std::scoped_lock lock(threads().mutex);
    focus_ = threads().all.emplace(threads().all.end());
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;
  ~Seat() {
    const std::scoped_lock lock(threads().mutex);
    threads().all.erase(focus_);
  }

  void moveTo(std::string_view declaration, const Position& position) {
    const std::scoped_lock lock(threads().mutex);
    focus_->declaration = declaration;
    focus_->position = position;
    focus_->since = std::chrono::steady_clock::now();
  }

 private:
  std::list<Focus>::iterator focus_;
};

}  // namespace

void focusOn(std::string_view declaration, const Position& position) {
  thread_local Seat seat;
  seat.moveTo(declaration, position);
}

void dropFocus() { focusOn("", {}); }

std::string oldestFocus() {
  const std::scoped_lock lock(threads().mutex);
  const Focus* oldest = nullptr;
  for (const Focus& focus : threads().all) {
    if (focus.declaration.empty() && focus.position.file.empty()) continue;
    if (oldest == nullptr || focus.since < oldest->since) oldest = &focus;
  }
  if (oldest == nullptr) return "";
  if (oldest->position.file.empty()) return oldest->declaration;
  const std::string place = fmt::format("{}:{}", oldest->position.file, oldest->position.line);
  return oldest->declaration.empty() ? place : fmt::format("{} ({})", oldest->declaration, place);
}

}  // namespace cxxtract
