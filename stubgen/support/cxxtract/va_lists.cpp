// Reads the va_list that a callback has been given.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "call.h"

namespace {

// The binder has these too.
enum class Kind : cxxtract_slot { Int, Long, Double, Pointer };

int print(char* buffer, size_t size, const char* pattern, va_list* list) {
  va_list copy;
  va_copy(copy, *list);
  const int length = std::vsnprintf(buffer, size, pattern, copy);
  va_end(copy);
  return length;
}

}  // namespace

// Returns a block from malloc with a count and then the text; 0 without memory, and -1 if the
// arguments cannot be printed.
CXXTRACT_STUB cxxtract_va_format(va_list* list, const char* pattern) {
  const int length = print(nullptr, 0, pattern, list);
  if (length < 0) return -1;
  const size_t size = static_cast<size_t>(length) + 1;
  auto* block = static_cast<int64_t*>(std::calloc(1, sizeof(int64_t) + size));
  if (block == nullptr) return 0;
  *block = length;
  print(reinterpret_cast<char*>(block + 1), size, pattern, list);
  return cxxtract::out(block);
}

CXXTRACT_STUB cxxtract_va_next(va_list* list, Kind kind) {
  if (kind == Kind::Int) return va_arg(*list, int);
  if (kind == Kind::Long) return va_arg(*list, int64_t);
  if (kind == Kind::Double) return cxxtract::out(va_arg(*list, double));
  return cxxtract::out(va_arg(*list, void*));
}
