// A library that is written for Windows, with all the places in which `long` can be.
#pragma once
#include <windows.h>

#include <cstdarg>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#ifndef SHOP
#define SHOP __declspec(dllimport)
#endif

class SHOP Till {
 public:
  virtual ~Till();
  virtual int total() const;
  static int opened;
};
inline int totalOf(const Till& till) { return till.total() + Till::opened; }
SHOP int unwritten();

// Each must exist once, though the stubs and an importing binding use it too.
inline std::string& motto() {
  static std::string text = "open";
  return text;
}
inline std::vector<int> tickets{1};
inline void changeBoth() {
  motto() = "shut";
  tickets.push_back(2);
}

// Clang alone would align the bit-field.
struct Label {
  char kind;
  int price : 20;
} __attribute__((packed));
SHOP Label* secondLabel();
SHOP int labelSize();
inline int seenLabelSize() { return sizeof(Label); }

struct Stock {
  long count;
  DWORD flags;
  long history[2];
  wchar_t mark;
};
inline long negated(long value) { return -value; }
inline void negate(long& value) { value = -value; }
inline void negateAll(long* values, int count) {
  while (count-- > 0) values[count] = -values[count];
}
inline std::vector<long> reversed(const std::vector<long>& values) {
  return {values.rbegin(), values.rend()};
}
inline long applied(const std::function<long(long)>& function) { return function(-3); }
inline wchar_t nextLetter(wchar_t letter) { return letter + 1; }
inline int width(size_t) { return 64; }
inline int width(unsigned) { return 32; }

inline DWORD WINAPI thisProcess() { return GetCurrentProcessId(); }
inline int second(va_list list) { return va_arg(list, int), va_arg(list, int); }
inline void shout(char* text) { text[0] = '!'; }
inline std::filesystem::path parentOf(const std::filesystem::path& path) { return path.parent_path(); }
