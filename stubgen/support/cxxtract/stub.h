/* What every stub uses, in C and in C++. */
#ifndef CXXTRACT_STUB_H
#define CXXTRACT_STUB_H

#include <stddef.h>
#include <stdint.h>

/* Every value crosses in 64 bits: an integer extended by its sign, a float's bits, an address. */
typedef int64_t cxxtract_slot;

#ifdef __cplusplus
#define CXXTRACT_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define CXXTRACT_EXPORT __attribute__((visibility("default")))
#endif
#define CXXTRACT_STUB CXXTRACT_EXPORT cxxtract_slot
#define CXXTRACT_INLINE static inline __attribute__((always_inline, artificial, unused))

CXXTRACT_INLINE float cxxtract_float(cxxtract_slot slot) {
  uint32_t bits = (uint32_t)slot;
  float value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

CXXTRACT_INLINE double cxxtract_double(cxxtract_slot slot) {
  double value;
  __builtin_memcpy(&value, &slot, sizeof value);
  return value;
}

CXXTRACT_INLINE cxxtract_slot cxxtract_from_float(float value) {
  uint32_t bits;
  __builtin_memcpy(&bits, &value, sizeof bits);
  return bits;
}

CXXTRACT_INLINE cxxtract_slot cxxtract_from_double(double value) {
  cxxtract_slot slot;
  __builtin_memcpy(&slot, &value, sizeof slot);
  return slot;
}

/* Runs the body of a stub in C under a handler, which C itself cannot have. */
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((visibility("hidden"))) cxxtract_slot
    cxxtract_catching(cxxtract_slot (*)(const cxxtract_slot*), const cxxtract_slot*);

#ifdef __cplusplus
namespace cxxtract {

using slot = cxxtract_slot;

/* Records the exception being handled, and gives the slot that tells the binder so. */
__attribute__((visibility("hidden"), cold)) slot failed() noexcept;

}  // namespace cxxtract
#endif

#endif
