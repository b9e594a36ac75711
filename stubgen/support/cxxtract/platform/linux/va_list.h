/* Makes a va_list of Java's variable arguments: doubles as if from registers, and all else as if
   from the stack. An odd address is instead one more than that of a va_list to copy. */
#ifndef CXXTRACT_VA_LIST_H
#define CXXTRACT_VA_LIST_H

#include <stdarg.h>

#include "cxxtract/varargs.h"

struct cxxtract_va_list {
  va_list list;
  /* As a variadic function saves its registers. Only x86-64 counts the integer ones in. */
  struct {
    int64_t integers[6];
    double vectors[8][2];
  } saved;
};

CXXTRACT_INLINE va_list* cxxtract_start_va_list(void* block, void* memory) {
  struct cxxtract_varargs* arguments = (struct cxxtract_varargs*)block;
  struct cxxtract_va_list* made = (struct cxxtract_va_list*)memory;
#if defined(__x86_64__)
  struct {
    unsigned integer_offset, vector_offset;
    void *stack, *saved;
  } state = {sizeof made->saved.integers, sizeof made->saved.integers, arguments->integers,
             &made->saved};
#elif defined(__aarch64__)
  /* Each offset is negative, from the end of its registers. At 0 they are used up. */
  struct {
    void *stack, *integers_end, *vectors_end;
    int integer_offset, vector_offset;
  } state = {arguments->integers, made->saved.vectors, made->saved.vectors + 8, 0,
             -(int)sizeof made->saved.vectors};
#else
#error "cxxtract does not know this platform's va_list"
#endif
  int i;
  for (i = 0; i < 8; ++i) made->saved.vectors[i][0] = arguments->doubles[i];
  __builtin_memcpy(&made->list, &state, sizeof state);
  return &made->list;
}

CXXTRACT_INLINE va_list* cxxtract_va_list_of(void* block, void* memory) {
  va_list* copy = &((struct cxxtract_va_list*)memory)->list;
  if ((uintptr_t)block % 2 == 0) return cxxtract_start_va_list(block, memory);
  __builtin_va_copy(*copy, *(va_list*)((char*)block - 1));
  return copy;
}

#define CXXTRACT_VA_LIST(block) \
  (*cxxtract_va_list_of(block, __builtin_alloca(sizeof(struct cxxtract_va_list))))

#endif
