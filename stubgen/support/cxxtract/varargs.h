/* Forwards Java's variable arguments. */
#ifndef CXXTRACT_VARARGS_H
#define CXXTRACT_VARARGS_H

#include "cxxtract/stub.h"

#define CXXTRACT_EIGHT(array, from)                                               \
  (array)[(from)], (array)[(from) + 1], (array)[(from) + 2], (array)[(from) + 3], \
      (array)[(from) + 4], (array)[(from) + 5], (array)[(from) + 6], (array)[(from) + 7]

#ifdef _WIN32

/* They are in order. The callee's va_arg looks for doubles too where integers are passed. */
#define CXXTRACT_VARARGS(address)                                                 \
  CXXTRACT_EIGHT((int64_t*)(address), 0), CXXTRACT_EIGHT((int64_t*)(address), 8), \
      CXXTRACT_EIGHT((int64_t*)(address), 16), CXXTRACT_EIGHT((int64_t*)(address), 24)

#else

/* Doubles and integers travel in separate registers, so passing all of each kind puts every
   argument where the callee's va_arg looks for it. Java sends no more doubles than the fixed
   arguments leave registers for. */
struct cxxtract_varargs {
  double doubles[8];
  int64_t integers[24];
};

/* Integers go first: a double that finds no register left must not displace one on the stack. */
#define CXXTRACT_VARARGS(address)                                          \
  CXXTRACT_EIGHT(((struct cxxtract_varargs*)(address))->integers, 0),      \
      CXXTRACT_EIGHT(((struct cxxtract_varargs*)(address))->integers, 8),  \
      CXXTRACT_EIGHT(((struct cxxtract_varargs*)(address))->integers, 16), \
      CXXTRACT_EIGHT(((struct cxxtract_varargs*)(address))->doubles, 0)

#endif

#endif
