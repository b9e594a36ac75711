/* Comes before the C library's header, so that a failed assert in inline C++ throws and Java gets
   an AssertionError. Like that header it has no guard. C has no way to unwind, and aborts as ever.
 */
#undef __assert_fail
#include_next <assert.h>

#ifdef __cplusplus
extern "C" __attribute__((noreturn, cold, visibility("hidden"))) void cxxtract_assert_fail(
    const char* expression, const char* file, unsigned line, const char* function);
#define __assert_fail cxxtract_assert_fail
#endif
