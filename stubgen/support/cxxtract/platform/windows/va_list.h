/* Makes a va_list of Java's variable arguments, which is only the address of the first. An odd
   address is instead one more than that of a va_list to copy. */
#ifndef CXXTRACT_VA_LIST_H
#define CXXTRACT_VA_LIST_H

#include <stdarg.h>

#include "cxxtract/varargs.h"

CXXTRACT_INLINE va_list* cxxtract_va_list_of(void* block, void* memory) {
  va_list* made = (va_list*)memory;
  *made = (uintptr_t)block % 2 == 0 ? (va_list)block : *(va_list*)((char*)block - 1);
  return made;
}

#define CXXTRACT_VA_LIST(block) (*cxxtract_va_list_of(block, __builtin_alloca(sizeof(va_list))))

#endif
