// A process has two C runtimes, each with its own errno and heap. MinGW's code mostly uses
// msvcrt.dll. The JVM uses ucrtbase.dll, as does a library that Visual C++ built.
#include <malloc.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <exception>
#include <ranges>

#include "cxxtract/platform.h"
#include "cxxtract/standard/preconditions.h"
#include "modules.h"
#include "pe_image.h"

namespace cxxtract {
namespace {

using platform::exportOf;

int& errnoOfJvm() {
  static auto* const find = exportOf<int*()>(GetModuleHandleW(L"ucrtbase.dll"), "_errno");
  return find != nullptr ? *find() : errno;
}

// That of the last library that allocates, as the bound one comes after those that it needs.
HMODULE findRuntimeOfLibraries() {
  const std::vector<HMODULE> modules = platform::modulesOfBinding();
  for (HMODULE module : modules | std::views::reverse) {
    for (const platform::PeImage::Import& import : platform::PeImage(module).imports()) {
      if (import.name == "malloc" || import.name == "calloc" || import.name == "realloc" ||
          import.name == "_strdup") {
        return import.provider;
      }
    }
  }
  return nullptr;
}

template <class Function>
Function* ofLibraries(const char* name, Function* own) {
  static const HMODULE runtime = findRuntimeOfLibraries();
  Function* found = exportOf<Function>(runtime, name);
  return found != nullptr ? found : own;
}

bool usesStandardNew() {
  // The address of an imported function is that of a jump in this DLL, so the imports must tell.
  return std::ranges::any_of(platform::PeImage(platform::thisModule()).imports(), [](auto& import) {
    return import.name == "_ZnwyRKSt9nothrow_t" &&
           exportOf(import.provider, "_ZSt9terminatev") != nullptr;
  });
}

}  // namespace

size_t size_of_new_block(const void* block) noexcept {
  static const bool isMeasurable = usesStandardNew();
  return isMeasurable ? _msize(const_cast<void*>(block)) : PTRDIFF_MAX;
}

}  // namespace cxxtract

extern "C" __attribute__((used)) void cxxtract_clear_errno() { cxxtract::errnoOfJvm() = errno = 0; }

extern "C" __attribute__((used)) void cxxtract_publish_errno() {
  if (const int number = errno; number != 0) {
    cxxtract::errnoOfJvm() = number;
  }
}

// For memory that a C library is to free, and for what it has allocated.
CXXTRACT_EXPORT void* cxxtract_library_malloc(size_t size) {
  static auto* const allocate = cxxtract::ofLibraries<void*(size_t)>("malloc", std::malloc);
  return allocate(size);
}

CXXTRACT_EXPORT void cxxtract_library_free(void* block) {
  static auto* const release = cxxtract::ofLibraries<void(void*)>("free", std::free);
  release(block);
}
