// The record of an exception that a stub caught, as the binder reads it.
#ifndef CXXTRACT_FAILURE_H
#define CXXTRACT_FAILURE_H

#include <exception>

namespace cxxtract {

struct Failure {
  // The binder reads these by their offsets.
  const char* typeName = nullptr;  // mangled; null for an exception of another language
  const char* message = nullptr;   // what(), or the text that was thrown; may be null
  void* object = nullptr;          // the complete object that was thrown

  std::exception_ptr exception;  // keeps all of the above alive
  Failure* next = nullptr;       // among those that the binder has not claimed
};

}  // namespace cxxtract

#endif
