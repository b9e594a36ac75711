// Survives the compiler's crashes, which invalid code sometimes causes.
#pragma once

#include <csignal>
#include <functional>
#include <vector>

namespace cxxtract {

/// Lets this thread handle the overflow of its own stack.
class SignalStack {
 public:
  SignalStack();
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack();

 private:
  std::vector<char> memory_;
  stack_t previous_{};
};

/// Returns false if `work` crashed or LLVM gave up. If that damaged the heap, the process ends.
bool survives(const std::function<void()>& work);

}  // namespace cxxtract
