// The record of an exception that a stub caught, as the binder reads it.
#ifndef CXXTRACT_FAILURE_H
#define CXXTRACT_FAILURE_H

#include <exception>
#include <string>
#include <typeinfo>

namespace cxxtract {

// Not a std::exception, so that a library's handlers for its own errors do not hide it.
struct AssertionFailed {
  std::string message;
};

struct Failure {
  // The binder reads these by their offsets.
  const std::type_info* type = nullptr;  // null for an exception of another language
  const char* message = nullptr;         // what(), or the text that was thrown; may be null
  void* object = nullptr;                // the complete object that was thrown
  Failure* cause = nullptr;  // the nested exception, which the binder discards by itself

  std::exception_ptr exception;  // keeps all of the above alive
  Failure* next = nullptr;       // among those that the binder has not claimed
};

}  // namespace cxxtract

#endif
