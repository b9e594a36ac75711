// Decides when a signal may end the run.
#pragma once

#include <csignal>

namespace cxxtract {

/// Makes Ctrl-C and the like wait for the end of a scope.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

 private:
  sigset_t previous_{};
};

/// For a thread that only waits: otherwise it would take the signals that another holds off.
void leaveSignalsToOtherThreads();

/// Makes a write past the limit on a file's size fail like one to a full disk.
void surviveFileSizeLimit();

}  // namespace cxxtract
