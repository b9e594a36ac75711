/* Comes before the C library's header, so that a failed assert in inline code gives Java an
   AssertionError. Like that header it has no guard. */
#undef __assert_fail
#include_next <assert.h>

#if defined(_WIN32) && !defined(NDEBUG)
#undef assert
#define assert(condition) \
  ((condition) ? (void)0  \
               : __assert_fail(#condition, __FILE__, __LINE__, __extension__ __PRETTY_FUNCTION__))
#endif

#ifdef __cplusplus
#define __assert_fail cxxtract_assert_fail
extern "C"
#else
#define __assert_fail cxxtract_assert_fail_in_c
#endif
    __attribute__((__noreturn__, __cold__,
                   __visibility__("hidden"))) void __assert_fail(const char*, const char*, unsigned,
                                                                 const char*);
