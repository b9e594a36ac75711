// Carries an exception from the stub that caught it to the binder.
#include "failure.h"

#include <cxxabi.h>

#include <cstring>
#include <mutex>
#include <typeinfo>
#include <utility>

#include "platform/static_mutex.h"
#include "stub.h"

namespace cxxtract {
namespace {

constexpr slot kFailureMark = slot{0x7FF5} << 48;

// Not per thread: a virtual thread may move between a stub's return and the claim.
constinit platform::StaticMutex pendingLock;
Failure* pending = nullptr;

slot marked(const Failure* failure) { return kFailureMark | reinterpret_cast<slot>(failure); }

// This is the test that a catch clause makes, without the cost of throwing again.
template <class Base>
const Base* partOf(const std::type_info& type, void* object) {
  return typeid(Base).__do_catch(&type, &object, 1) ? static_cast<const Base*>(object) : nullptr;
}

// A catch clause would refuse a class with two such bases. Its first one will do.
const char* whatOf(const std::type_info& type, void* object) {
  if (const auto* standard = partOf<std::exception>(type, object)) {
    return standard->what();
  }
  if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type)) {
    return whatOf(*single->__base_type, object);
  }
  const auto* many = dynamic_cast<const abi::__vmi_class_type_info*>(&type);
  for (unsigned i = 0; many != nullptr && i < many->__base_count; ++i) {
    const abi::__base_class_type_info& base = *(&many->__base_info[0] + i);
    const char* what = base.__is_virtual_p() ? nullptr
                                             : whatOf(*base.__base_type,
                                                      static_cast<char*>(object) + base.__offset());
    if (what != nullptr) {
      return what;
    }
  }
  return nullptr;
}

// Whether it is `const char*`, `char*` or libstdc++'s string of either ABI, which all start with
// the text's address.
bool isText(const char* typeName) {
  return std::strcmp(typeName, "PKc") == 0 || std::strcmp(typeName, "Pc") == 0 ||
         std::strcmp(typeName, "Ss") == 0 ||
         std::strcmp(typeName, "NSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE") == 0;
}

Failure* recordOf(std::exception_ptr exception) {
  auto* failure = new Failure{.exception = std::move(exception)};
  if (!failure->exception) {
    return failure;
  }
  const std::type_info& type = *failure->exception.__cxa_exception_type();
  failure->type = &type;
  // An exception_ptr is the address of the thrown object and nothing else.
  failure->object = *reinterpret_cast<void**>(&failure->exception);
  failure->message = isText(type.name()) || type == typeid(AssertionFailed)
                         ? *static_cast<const char**>(failure->object)
                         : whatOf(type, failure->object);
  const auto* nesting = partOf<std::nested_exception>(type, failure->object);
  if (nesting != nullptr && nesting->nested_ptr()) {
    failure->cause = recordOf(nesting->nested_ptr());
  }
  return failure;
}

}  // namespace

slot failed() noexcept {
  Failure* failure = recordOf(std::current_exception());
  const std::scoped_lock lock(pendingLock);
  failure->next = pending;
  pending = failure;
  return marked(failure);
}

}  // namespace cxxtract

// Gives the record that a stub's result stands for, or null if it is a true result.
CXXTRACT_EXPORT cxxtract::Failure* cxxtract_claim(cxxtract_slot result) {
  const std::scoped_lock lock(cxxtract::pendingLock);
  cxxtract::Failure** link = &cxxtract::pending;
  while (*link != nullptr && cxxtract::marked(*link) != result) {
    link = &(*link)->next;
  }
  cxxtract::Failure* failure = *link;
  if (failure != nullptr) {
    *link = failure->next;
  }
  return failure;
}

CXXTRACT_EXPORT void cxxtract_discard(cxxtract::Failure* failure) { delete failure; }

// The result is from malloc, or null.
CXXTRACT_EXPORT char* cxxtract_demangle(const char* name) {
  return abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
}

// Null unless the complete object is a std::exception.
CXXTRACT_EXPORT const char* cxxtract_what(const std::type_info* type, void* object) {
  return cxxtract::whatOf(*type, object);
}
