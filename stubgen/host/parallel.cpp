#include "stubgen/host/parallel.h"

#include <llvm/Support/Threading.h>
#include <llvm/Support/thread.h>

#include <atomic>
#include <exception>
#include <vector>

namespace cxxtract {

size_t countCores() { return llvm::hardware_concurrency().compute_thread_count(); }

void inParallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> next = 0;
  const auto serve = [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        work(index);
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  std::vector<llvm::thread> threads;
  while (threads.size() < std::min(count, countCores())) {
    threads.emplace_back(std::optional(kWorkerStackBytes), serve);
  }
  for (llvm::thread& thread : threads) {
    thread.join();
  }
  for (const auto& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace cxxtract
