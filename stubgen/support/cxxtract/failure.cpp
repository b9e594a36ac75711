// Carries an exception from the stub that caught it to the binder.
#include "failure.h"

#include <cxxabi.h>
#include <pthread.h>

#include <cstring>
#include <typeinfo>

#include "stub.h"

namespace cxxtract {
namespace {

constexpr slot kFailureMark = slot{0x7FF5} << 48;

// Not per thread: a virtual thread may move between a stub's return and the claim.
pthread_mutex_t pendingLock = PTHREAD_MUTEX_INITIALIZER;
Failure* pending = nullptr;

slot marked(const Failure* failure) { return kFailureMark | reinterpret_cast<slot>(failure); }

// Must run while the exception is being handled.
const char* whatOf([[maybe_unused]] const std::type_info& type, [[maybe_unused]] void* object) {
#ifdef __GLIBCXX__
  // This is the test that a catch clause makes, without the cost of throwing again.
  const bool isStandard = typeid(std::exception).__do_catch(&type, &object, 1);
  return isStandard ? static_cast<const std::exception*>(object)->what() : nullptr;
#else
  try {
    throw;
  } catch (const std::exception& standard) {
    return standard.what();
  } catch (...) {
    return nullptr;
  }
#endif
}

// Whether it is `const char*`, `char*` or libstdc++'s string, which all start with the text's
// address.
bool isText(const char* typeName) {
  return std::strcmp(typeName, "PKc") == 0 || std::strcmp(typeName, "Pc") == 0 ||
         std::strcmp(typeName, "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE") == 0;
}

void describe(Failure& failure) {
  const std::type_info& type = *abi::__cxa_current_exception_type();
  failure.typeName = type.name();
  // An exception_ptr is the address of the thrown object and nothing else.
  failure.object = *reinterpret_cast<void**>(&failure.exception);
  failure.message = isText(failure.typeName) ? *static_cast<const char**>(failure.object)
                                             : whatOf(type, failure.object);
}

}  // namespace

slot failed() noexcept {
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): with no record there is no way to go on.
  auto* failure = new Failure;
  failure->exception = std::current_exception();
  if (failure->exception) {
    describe(*failure);
  }
  pthread_mutex_lock(&pendingLock);
  failure->next = pending;
  pending = failure;
  pthread_mutex_unlock(&pendingLock);
  return marked(failure);
}

}  // namespace cxxtract

// Gives the record that a stub's result stands for, or null if it is a true result.
CXXTRACT_EXPORT cxxtract::Failure* cxxtract_claim(cxxtract_slot result) {
  pthread_mutex_lock(&cxxtract::pendingLock);
  cxxtract::Failure** link = &cxxtract::pending;
  while (*link != nullptr && cxxtract::marked(*link) != result) {
    link = &(*link)->next;
  }
  cxxtract::Failure* failure = *link;
  if (failure != nullptr) {
    *link = failure->next;
  }
  pthread_mutex_unlock(&cxxtract::pendingLock);
  return failure;
}

CXXTRACT_EXPORT void cxxtract_discard(cxxtract::Failure* failure) { delete failure; }

// The result is from malloc, or null.
CXXTRACT_EXPORT char* cxxtract_demangle(const char* name) {
  return abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
}
