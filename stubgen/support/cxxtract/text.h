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

// A string that a call takes by reference to const, and that ends with the call.
template <class String>
class LentText {
 public:
  CXXTRACT_GLUE explicit LentText(const void* units) : string_(text<String>(units)) {}
  CXXTRACT_GLUE const String& get() const { return string_; }

 private:
  String string_;
};

#ifdef __linux__

// These stand for operator new and delete of one size, and mostly spare the allocator its work.
// The first gives null where no blocks may be kept.
constexpr size_t kTextBlockSize = 128;
__attribute__((visibility("hidden"))) char* take_text_block();
__attribute__((visibility("hidden"))) void return_text_block(char* block) noexcept;

#if defined(__GLIBCXX__) && _GLIBCXX_USE_CXX11_ABI

// The string owns its block like any other, so C++ may even cast away const and move from it.
template <>
class LentText<std::string> {
 public:
  explicit LentText(const void* units) {
    const size_t size = cxxtract_text_size(units);
    char* block = size > kLocalCapacity && size < kTextBlockSize ? take_text_block() : nullptr;
    if (block == nullptr) {
      ::new (static_cast<void*>(&string_)) std::string(static_cast<const char*>(units), size);
      return;
    }
    const Layout layout = {block, size, kTextBlockSize - 1, 0};
    __builtin_memcpy(layout.characters, units, size);
    layout.characters[size] = 0;
    __builtin_memcpy(static_cast<void*>(&string_), &layout, sizeof string_);
  }

  LentText(const LentText&) = delete;

  ~LentText() {
    if (string_.capacity() == kTextBlockSize - 1) {
      return_text_block(const_cast<char*>(string_.data()));
    } else {
      string_.~basic_string();
    }
  }

  CXXTRACT_GLUE const std::string& get() const { return string_; }

 private:
  // The ABI of libstdc++ fixes these.
  static constexpr size_t kLocalCapacity = 15;
  struct Layout {
    char* characters;
    size_t size;
    size_t capacity;
    size_t unused;
  };
  static_assert(sizeof(Layout) == sizeof(std::string), "std::string has another layout");

  union {
    std::string string_;
  };
};

#endif
#endif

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
