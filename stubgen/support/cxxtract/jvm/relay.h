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
  Relay() {
    std::thread([this] {
      serve();
      delete this;
    }).detach();
  }

  // It then deletes itself. Nobody joins it, as Windows may let only one thread end at a time.
  void dismiss() {
    const std::scoped_lock lock(mutex_);
    isDismissed_ = true;
    changed_.notify_one();
  }

  // Returns when the task has run.
  void run(const std::function<void()>& task) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    changed_.notify_one();
    changed_.wait(lock, [this] { return task_ == nullptr; });
  }

 private:
  ~Relay() = default;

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
};

}  // namespace cxxtract::jvm

#endif
