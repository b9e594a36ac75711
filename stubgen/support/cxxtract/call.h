// Numbers, addresses and objects, to and from slots.
#ifndef CXXTRACT_CALL_H
#define CXXTRACT_CALL_H

#include "cxxtract/stub.h"

#ifdef __cplusplus

#include <new>

#define CXXTRACT_GLUE inline __attribute__((always_inline, artificial))

namespace cxxtract {

// Lets any type stand where the grammar wants a simple name.
template <class T>
using type = T;

template <class T>
CXXTRACT_GLUE T& ref(void* address) noexcept {
  return *static_cast<T*>(address);
}

template <class T>
CXXTRACT_GLUE T&& moved(void* address) noexcept {
  return static_cast<T&&>(*static_cast<T*>(address));
}

// An integer, an enum or a pointer.
template <class T>
CXXTRACT_GLUE slot out(T value) noexcept {
  return (slot)value;
}

CXXTRACT_GLUE slot out(float value) noexcept { return cxxtract_from_float(value); }
CXXTRACT_GLUE slot out(double value) noexcept { return cxxtract_from_double(value); }

template <class T>
CXXTRACT_GLUE slot out_address(T&& object) noexcept {
  return reinterpret_cast<slot>(__builtin_addressof(object));
}

}  // namespace cxxtract

#else

// Copies the bytes, since C cannot assign a struct that has a const member.
#define CXXTRACT_OUT_VALUE(result, ...)                               \
  __extension__({                                                     \
    __typeof__(__VA_ARGS__) cxxtract_value = (__VA_ARGS__);           \
    __builtin_memcpy(result, &cxxtract_value, sizeof cxxtract_value); \
    (cxxtract_slot)(result);                                          \
  })

#endif

#endif
