// What a server has beside its database, with counts for the soak to check.
#pragma once

#include <malloc.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <numeric>
#include <thread>
#include <vector>

/// The bytes that malloc has given out, to the JVM too.
inline long allocatedBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/// Holds 64 KiB that the collector cannot see.
class Session {
 public:
  Session() { ++count(); }
  Session(const Session&) = delete;
  ~Session() { --count(); }

  static long alive() { return count(); }
  void touch() { ++buffer_.back(); }

 private:
  static std::atomic<long>& count() {
    static std::atomic<long> sessions;
    return sessions;
  }

  std::vector<char> buffer_ = std::vector<char>(64 << 10);
};

/// A keeper that is in one call for the whole run.
class Router {
 public:
  ~Router() {}

  void setSession(Session* session) {
    const std::lock_guard<std::mutex> lock(mutex_);
    session_ = session;
  }

  void serve() {
    for (; !isStopped_; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (session_ != nullptr) session_->touch();
    }
  }

  void stop() { isStopped_ = true; }

 private:
  std::mutex mutex_;
  Session* session_ = nullptr;
  std::atomic<bool> isStopped_{false};
};

class Prices {
 public:
  virtual ~Prices() = default;
  virtual const std::vector<int>& current() = 0;
};

inline int total(Prices& prices) {
  const std::vector<int>& current = prices.current();
  return std::accumulate(current.begin(), current.end(), 0);
}

inline int onOwnThread(const std::function<int()>& task) {
  int result = 0;
  std::thread([&] { result = task(); }).join();
  return result;
}
