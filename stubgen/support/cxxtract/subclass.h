// The C++ side of a Java subclass.
#ifndef CXXTRACT_SUBCLASS_H
#define CXXTRACT_SUBCLASS_H

#include "cxxtract/callback.h"

namespace cxxtract {

// The first base of each subclass, so that it is destroyed last. Its names stay clear of a
// library's.
struct JavaLink {
  JavaLink() = default;
  JavaLink(const JavaLink&) = delete;
  ~JavaLink() { let_go(cxxtract_target); }

  slot cxxtract_target = 0;
  const char* cxxtract_overrides = nullptr;  // for each virtual method, whether Java overrides it
};

CXXTRACT_GLUE void attach(JavaLink& link, slot target, slot overrides) {
  link.cxxtract_target = target;
  link.cxxtract_overrides = reinterpret_cast<const char*>(overrides);
}

CXXTRACT_GLUE bool overrides(const JavaLink& link, int method) {
  return link.cxxtract_overrides != nullptr && link.cxxtract_overrides[method] != 0;
}

// Throws, for a virtual method that has no code in either language.
[[noreturn]] __attribute__((visibility("hidden"))) void unimplemented(const char* name);

template <class T>
CXXTRACT_GLUE T&& rvalue(T& object) {
  return static_cast<T&&>(object);
}

// Views an object as a derived class that adds nothing but access to a protected member.
template <class Accessor, class Object>
CXXTRACT_GLUE Accessor& inside(const Object& object) {
  return static_cast<Accessor&>(const_cast<Object&>(object));
}

}  // namespace cxxtract

#endif
