// A thread that calls Java on behalf of another, whose stack does not suit the JVM.
#ifndef CXXTRACT_JVM_RELAY_H
#define CXXTRACT_JVM_RELAY_H

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace cxxtract::jvm {

class Relay {
 public:
  // Throws std::system_error if no thread can be started.
  Relay() : thread_([this] { serve(); }) {}

  ~Relay() {
    {
      const std::scoped_lock lock(mutex_);
      isDismissed_ = true;
    }
    changed_.notify_one();
    thread_.join();
  }

  // Returns when the task has run.
  void run(const std::function<void()>& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    changed_.notify_one();
    changed_.wait(lock, [this] { return task_ == nullptr; });
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [this] { return task_ != nullptr || isDismissed_; });
      if (isDismissed_) {
        return;
      }
      (*task_)();
      task_ = nullptr;
      changed_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void()>* task_ = nullptr;
  bool isDismissed_ = false;
  std::thread thread_;
};

}  // namespace cxxtract::jvm

#endif
