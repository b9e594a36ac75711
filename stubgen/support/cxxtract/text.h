// Sized text: code units with their count in the 8 bytes before them.
#ifndef CXXTRACT_TEXT_H
#define CXXTRACT_TEXT_H

#include "cxxtract/call.h"

CXXTRACT_INLINE size_t cxxtract_text_size(const void* text) {
  int64_t size;
  __builtin_memcpy(&size, (const char*)text - sizeof size, sizeof size);
  return (size_t)size;
}

#define CXXTRACT_TEXT_END(pointer_type, text) ((pointer_type)(text) + cxxtract_text_size(text))

#ifdef __cplusplus

#include <cstdlib>
#include <string>

namespace cxxtract {

constexpr size_t kTextBufferSize = 1024;

// A string, a view, or any class that is made from a pointer and a size.
template <class String, class Char = typename String::value_type>
CXXTRACT_GLUE String text(const void* units) {
  return String(static_cast<const Char*>(units), cxxtract_text_size(units));
}

// Always a copy: the text may belong to a temporary of the same call.
template <class Char>
slot out_text(const Char* units, size_t count, void* buffer) {
  const size_t bytes = count * sizeof(Char);
  const size_t needed = 8 + bytes + sizeof(Char);
  char* start = static_cast<char*>(needed <= kTextBufferSize ? buffer : std::malloc(needed));
  if (start == nullptr) throw std::bad_alloc();
  const int64_t size = static_cast<int64_t>(count);
  __builtin_memcpy(start, &size, 8);
  if (bytes != 0) __builtin_memcpy(start + 8, units, bytes);
  __builtin_memset(start + 8 + bytes, 0, sizeof(Char));
  return reinterpret_cast<slot>(start + 8);
}

template <class String>
CXXTRACT_GLUE slot out_text(const String& string, void* buffer) {
  return out_text(string.data(), string.size(), buffer);
}

template <class Char>
slot out_terminated(const Char* units, void* buffer) {
  if (units == nullptr) return 0;
  size_t count = 0;
  while (units[count] != Char()) ++count;
  return out_text(units, count, buffer);
}

}  // namespace cxxtract

#endif

#endif
