// Turns a failed assert into an exception.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "failure.h"
#include "stub.h"
#include "unwinding.h"

namespace cxxtract {
namespace {

std::terminate_handler previousHandler = nullptr;

std::string messageOf(const char* expression, const char* file, unsigned line,
                      const char* function) {
  return std::string(file) + ':' + std::to_string(line) + ": " + function + ": assertion `" +
         expression + "' failed";
}

// Where the frames cannot be unwound the process ends as it would have, and must still say why.
[[noreturn]] void explainAndTerminate() {
  try {
    if (const std::exception_ptr current = std::current_exception()) {
      std::rethrow_exception(current);
    }
  } catch (const AssertionFailed& failed) {
    std::fputs((failed.message + '\n').c_str(), stderr);
    std::abort();
  } catch (...) {
    previousHandler();
  }
  previousHandler();
  std::abort();
}

}  // namespace
}  // namespace cxxtract

extern "C" [[noreturn]] void cxxtract_assert_fail(const char* expression, const char* file,
                                                  unsigned line, const char* function) {
  [[maybe_unused]] static const bool isInstalled = [] {
    cxxtract::previousHandler = std::set_terminate(cxxtract::explainAndTerminate);
    return true;
  }();
  throw cxxtract::AssertionFailed{cxxtract::messageOf(expression, file, line, function)};
}

// A stub in C has no handler, and C's frames have nothing to clean up: this returns in its place.
extern "C" [[noreturn]] void cxxtract_assert_fail_in_c(const char* expression, const char* file,
                                                       unsigned line, const char* function) {
  const std::optional<cxxtract::platform::Caller> caller = cxxtract::findStubCaller();
  if (!caller) {
    std::fputs((cxxtract::messageOf(expression, file, line, function) + '\n').c_str(), stderr);
    std::abort();
  }
  cxxtract::slot failure = 0;
  try {
    cxxtract_assert_fail(expression, file, line, function);
  } catch (...) {
    failure = cxxtract::failed();
  }
  cxxtract::platform::returnTo(*caller, failure);
}
