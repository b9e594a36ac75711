// What Java's Future needs of a C++ one.
#ifndef CXXTRACT_STANDARD_FUTURES_H
#define CXXTRACT_STANDARD_FUTURES_H

#include <chrono>
#include <future>

#include "cxxtract/standard/preconditions.h"

namespace cxxtract {

// A deferred task counts as done, since nothing runs it before its result is asked for.
template <class Future>
bool await_result(const Future& future, slot nanoseconds) {
  require(future.valid(), "it has no result");
  return future.wait_for(std::chrono::nanoseconds(nanoseconds)) != std::future_status::timeout;
}

template <class T>
void pass_on(std::future<T>& from, std::promise<T>& to) {
  to.set_value(from.get());
}

inline void pass_on(std::future<void>& from, std::promise<void>& to) {
  from.get();
  to.set_value();
}

// Only taking the outcome shows it, so it is put back.
template <class T>
void throw_if_failed(std::future<T>& future) {
  if (!future.valid()) return;
  std::promise<T> again;
  std::future<T> taken = std::move(future);
  future = again.get_future();
  try {
    pass_on(taken, again);
  } catch (...) {
    again.set_exception(std::current_exception());
    throw;
  }
}

template <class T>
void throw_if_failed(const std::shared_future<T>& future) {
  if (future.valid()) future.get();
}

}  // namespace cxxtract

#endif
