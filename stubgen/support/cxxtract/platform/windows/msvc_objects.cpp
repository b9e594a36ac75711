// What C that MSVC compiled into a static library expects of its runtime, and MinGW's lacks.
#include <windows.h>

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

extern "C" {

int _fltused = 0;

// Made of an address, which the loader chooses at random.
uintptr_t __security_cookie = reinterpret_cast<uintptr_t>(&_fltused) * 0x9E3779B97F4A7C15 >> 16;

[[noreturn]] void __report_rangecheckfailure() { std::abort(); }

EXCEPTION_DISPOSITION __GSHandlerCheck(void*, void*, void*, void*) {
  return ExceptionContinueSearch;
}

// The headers of the Universal C Runtime make these of printf and its relatives.
#ifndef _UCRT
int __stdio_common_vfprintf(uint64_t, FILE* file, const char* format, void*, va_list arguments) {
  return __mingw_vfprintf(file, format, arguments);
}

int __stdio_common_vsprintf(uint64_t options, char* text, size_t size, const char* format, void*,
                            va_list arguments) {
  constexpr uint64_t kCountsAll = 2;
  const int length = __mingw_vsnprintf(text, size, format, arguments);
  const bool isCut = text != nullptr && static_cast<size_t>(length) >= size;
  return isCut && (options & kCountsAll) == 0 ? -1 : length;
}

int __stdio_common_vsscanf(uint64_t, const char* text, size_t, const char* format, void*,
                           va_list arguments) {
  return __mingw_vsscanf(text, format, arguments);
}
#endif

}  // extern "C"

// Their callers count on every register being kept.
asm(R"(
  .text
  .globl __chkstk, __security_check_cookie
__chkstk:
  jmp ___chkstk_ms
__security_check_cookie:
  cmpq __security_cookie(%rip), %rcx
  jne __report_rangecheckfailure
  ret
)");
