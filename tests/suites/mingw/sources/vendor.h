/* A C library as its maker ships it for MSVC: a DLL with an import library, and a static library. */
#ifndef VENDOR
#define VENDOR __declspec(dllimport)
#endif

VENDOR extern int vendor_count;
VENDOR int __stdcall vendor_next(void);
VENDOR int vendor_by_ordinal(int value);
VENDOR long double vendor_half(long double value);
VENDOR int vendor_absent(void);
static inline int vendor_twice_counted(void) { return 2 * vendor_count; }

int vendor_static(int index, double scale);
