// Where the processor's time goes, for --verbose.
#pragma once

#include <chrono>
#include <string>

namespace cxxtract {

/// Charges the time that its thread computes, for as long as it lives, to a kind of work.
class Stopwatch {
 public:
  explicit Stopwatch(const char* work);
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { switchTo(nullptr); }

  void switchTo(const char* work);

 private:
  const char* work_;
  std::chrono::duration<double> since_;
};

/// What all threads have charged since the last call, as in "parsing 1.20, optimising 3.05".
std::string takeCharges();

}  // namespace cxxtract
