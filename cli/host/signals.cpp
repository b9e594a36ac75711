#include "cli/host/signals.h"

#include <initializer_list>

namespace cxxtract {

Uninterrupted::Uninterrupted() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, &previous_);
}

Uninterrupted::~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

void leaveSignalsToOtherThreads() {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

void surviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace cxxtract
