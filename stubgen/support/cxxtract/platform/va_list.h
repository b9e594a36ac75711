/* CXXTRACT_VA_LIST(block) is a va_list of Java's variable arguments. */
#ifdef _WIN32
#include "cxxtract/platform/windows/va_list.h"
#else
#include "cxxtract/platform/linux/va_list.h"
#endif
