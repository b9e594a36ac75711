// Turns a failed assert into an exception.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#include "failure.h"

namespace cxxtract {
namespace {

std::terminate_handler previousHandler = nullptr;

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
  throw cxxtract::AssertionFailed{std::string(file) + ':' + std::to_string(line) + ": " + function +
                                  ": assertion `" + expression + "' failed"};
}
