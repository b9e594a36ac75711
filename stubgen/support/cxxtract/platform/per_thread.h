// A variable that lasts as long as its thread. It is declared with CXXTRACT_PER_THREAD, and used
// only through ofThisThread.
#ifndef CXXTRACT_PLATFORM_PER_THREAD_H
#define CXXTRACT_PLATFORM_PER_THREAD_H

#include <cstdint>

#ifdef _WIN32

// MinGW emulates thread_local, and frees that before a thread's last callbacks. So these use the
// system's own storage, where each thread has a copy of the DLL's section.
#define CXXTRACT_PER_THREAD constinit __attribute__((section(".tls$CXX")))

#else

#define CXXTRACT_PER_THREAD constinit thread_local

#endif

namespace cxxtract::platform {

template <class T>
[[gnu::always_inline]] inline T& ofThisThread(T& variable) {
#ifdef _WIN32
  T* address = &variable;
  uintptr_t index = 0;
  uintptr_t copies = 0;
  // _tls_used begins with the section's address.
  asm volatile(R"(
    mov _tls_index(%%rip), %k1
    mov %%gs:0x58, %2
    sub _tls_used(%%rip), %0
    add (%2, %1, 8), %0)"
               : "+r"(address), "=&r"(index), "=&r"(copies)
               :
               : "cc");
  return *address;
#else
  return variable;
#endif
}

}  // namespace cxxtract::platform

#endif
