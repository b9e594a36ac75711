// Carries an exception from the stub that caught it to the binder.
#include "failure.h"

#include <cxxabi.h>

#include <cstdint>
#include <cstring>
#include <mutex>
#include <typeinfo>

#include "platform/static_mutex.h"
#include "stub.h"

namespace cxxtract {
namespace {

constexpr slot kFailureMark = slot{0x7FF5} << 48;

// Not per thread: a virtual thread may move between a stub's return and the claim.
constinit platform::StaticMutex pendingLock;
Failure* pending = nullptr;

slot marked(const Failure* failure) { return kFailureMark | reinterpret_cast<slot>(failure); }

// The C++ ABI's records for a class with bases, which only libstdc++ declares.
struct OneBase {
  const void* header[2];
  const std::type_info* base;
};

struct ManyBases {
  struct Base {
    const std::type_info* type;
    int64_t offsetAndFlags;
  };

  const void* header[2];
  unsigned flags;
  unsigned count;
  Base first;
};

// Unlike a catch clause, this takes the first of two such bases, and need not throw again.
void* partOf(const std::type_info& wanted, const std::type_info& type, void* object) {
  if (type == wanted) {
    return object;
  }
  const char* kind = typeid(type).name();
  // libstdc++ describes its streams' exception with a subclass of its own.
  if (std::strcmp(kind, "N10__cxxabiv120__si_class_type_infoE") == 0 ||
      std::strcmp(kind, "St19__iosfail_type_info") == 0) {
    return partOf(wanted, *reinterpret_cast<const OneBase&>(type).base, object);
  }
  if (std::strcmp(kind, "N10__cxxabiv121__vmi_class_type_infoE") != 0) {
    return nullptr;
  }
  const auto& many = reinterpret_cast<const ManyBases&>(type);
  for (unsigned i = 0; i < many.count; ++i) {
    const ManyBases::Base& base = *(&many.first + i);
    int64_t offset = base.offsetAndFlags >> 8;
    if ((base.offsetAndFlags & 1) != 0) {
      // That of a virtual base is in the vtable.
      std::memcpy(&offset, *static_cast<const char**>(object) + offset, sizeof offset);
    }
    if (void* part = partOf(wanted, *base.type, static_cast<char*>(object) + offset)) {
      return part;
    }
  }
  return nullptr;
}

template <class Base>
const Base* partOf(const std::type_info& type, void* object) {
  return static_cast<const Base*>(partOf(typeid(Base), type, object));
}

const char* whatOf(const std::type_info& type, void* object) {
  const auto* standard = partOf<std::exception>(type, object);
  return standard != nullptr ? standard->what() : nullptr;
}

const char* messageOf(const std::type_info& type, void* object) {
  if (type == typeid(AssertionFailed)) {
    return static_cast<const AssertionFailed*>(object)->message.c_str();
  }
  const auto isNamed = [&](const char* name) { return std::strcmp(type.name(), name) == 0; };
  if (isNamed(typeid(std::string).name())) {
    return static_cast<const std::string*>(object)->c_str();
  }
  // `const char*`, `char*` and libstdc++'s old string all start with the text's address.
  return isNamed("PKc") || isNamed("Pc") || isNamed("Ss") ? *static_cast<const char**>(object)
                                                          : whatOf(type, object);
}

// Only a handler can ask libc++ for the type of an exception.
Failure* recordOfCurrent() {
  auto* failure = new Failure{.exception = std::current_exception()};
  if (!failure->exception) {
    return failure;
  }
  const std::type_info& type = *abi::__cxa_current_exception_type();
  failure->type = &type;
  // An exception_ptr is the address of the thrown object and nothing else.
  failure->object = *reinterpret_cast<void**>(&failure->exception);
  failure->message = messageOf(type, failure->object);
  const auto* nesting = partOf<std::nested_exception>(type, failure->object);
  if (nesting != nullptr && nesting->nested_ptr()) {
    try {
      nesting->rethrow_nested();
    } catch (...) {
      failure->cause = recordOfCurrent();
    }
  }
  return failure;
}

}  // namespace

slot failed() noexcept {
  Failure* failure = recordOfCurrent();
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
