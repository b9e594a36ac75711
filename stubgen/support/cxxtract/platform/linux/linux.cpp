// Linux with glibc.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstdlib>

#include "cxxtract/platform.h"

namespace cxxtract::platform {

Stack stackOfThisThread() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
  }
  return {static_cast<const char*>(lowest), size};
}

ThreadEndHook::ThreadEndHook(void (*function)(void*)) {
  pthread_key_t key{};
  pthread_key_create(&key, function);
  key_ = key;
}

void ThreadEndHook::arm(void* value) const {
  pthread_setspecific(static_cast<pthread_key_t>(key_), value);
}

bool mayAwaitThreads() { return true; }

void abandonDestructor() {}

void* findSymbol(const char* name) { return dlsym(RTLD_DEFAULT, name); }

const void* libraryAt(const void* address) {
  Dl_info info;
  return dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

std::string_view symbolAt(const void* address) {
  Dl_info info;
  return dladdr(address, &info) != 0 && info.dli_sname != nullptr ? info.dli_sname : "";
}

int32_t errnoOffset() {
  return static_cast<int32_t>(reinterpret_cast<intptr_t>(&errno) -
                              reinterpret_cast<intptr_t>(__builtin_thread_pointer()));
}

char* allocatePages(size_t size) {
  void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? nullptr : static_cast<char*>(pages);
}

bool makeExecutable(char* pages, size_t size) {
  __builtin___clear_cache(pages, pages + size);
  return mprotect(pages, size, PROT_READ | PROT_EXEC) == 0;
}

}  // namespace cxxtract::platform
