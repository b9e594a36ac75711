// Tells how far a run has come, and ends one that is getting nowhere.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace cxxtract {

/// Any thread may call it.
class Progress {
 public:
  /// `timeLimit` is for the computing between one call and the next.
  explicit Progress(std::chrono::seconds timeLimit,
                    std::chrono::seconds betweenLines = std::chrono::seconds(5));

  /// Prints the stage, and again every few seconds for as long as it lasts.
  void begin(const std::string& stage);

  /// Notes a step of the stage, and what to show of it.
  void advance(const std::string& state);
  void advance();

  /// For --verbose: prints what has been spent since the last step ended.
  void finish(const std::string& step);

 private:
  using Clock = std::chrono::steady_clock;

  void watch(const std::stop_token& stop);

  std::chrono::seconds timeLimit_;
  std::chrono::seconds betweenLines_;
  std::mutex mutex_;
  std::string stage_ = "Starting";
  std::string state_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point printed_ = began_;
  Clock::duration computed_{};  // in this step
  Clock::time_point finished_ = began_;
  std::chrono::duration<double> spent_{};  // by then, with other programs
  std::jthread watcher_;
};

}  // namespace cxxtract
