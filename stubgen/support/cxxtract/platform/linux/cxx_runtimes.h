// libstdc++ and libc++ give the same names to their exceptions and to the functions that throw
// them, but cannot use each other's. The JVM may have put one of them ahead of all other libraries.
#ifndef CXXTRACT_PLATFORM_CXX_RUNTIMES_H
#define CXXTRACT_PLATFORM_CXX_RUNTIMES_H

#include <span>
#include <vector>

#include "elf_image.h"

namespace cxxtract::platform {

class CxxRuntimes {
 public:
  // It takes the loader's lock.
  explicit CxxRuntimes(std::span<const ElfImage> loaded);

  // Gives the image the runtime that it was built with, from among the libraries of its scope.
  void bind(const ElfImage& image, std::span<const ElfImage> scope) const;

 private:
  void bindUnwinder(const ElfImage& image) const;

  std::span<const ElfImage> loaded_;
  bool hasLibcxx_;
  const ElfImage* global_ = nullptr;  // the runtime that the dynamic linker finds first
};

}  // namespace cxxtract::platform

#endif
