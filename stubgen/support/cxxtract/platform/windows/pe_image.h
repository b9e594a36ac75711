// A loaded DLL: what it imports, and where it keeps variables.
#ifndef CXXTRACT_PLATFORM_PE_IMAGE_H
#define CXXTRACT_PLATFORM_PE_IMAGE_H

#include <string_view>
#include <vector>

#include "win32.h"

namespace cxxtract::platform {

class PeImage {
 public:
  struct Import {
    std::string_view name;
    HMODULE provider;
    void** slot;
  };

  struct Export {
    std::string_view name;
    const void* address;
  };

  explicit PeImage(HMODULE module);

  // Those by name, of which all that matter are.
  [[nodiscard]] std::vector<Import> imports() const;

  [[nodiscard]] std::vector<Export> exports() const;

  [[nodiscard]] std::vector<HMODULE> needed() const;

  [[nodiscard]] std::vector<void**> variablesHolding(const void* function) const;

  // Changes a word if it still holds what is expected. Returns false if it cannot be written.
  // Callers must exclude one another.
  static bool replace(void** slot, void* expected, void* replacement);

 private:
  template <class T>
  [[nodiscard]] T* at(uintptr_t offset) const {
    return reinterpret_cast<T*>(base_ + offset);
  }

  [[nodiscard]] DWORD directory(DWORD index) const;
  [[nodiscard]] std::vector<const IMAGE_IMPORT_DESCRIPTOR*> descriptors() const;

  char* base_;
  const IMAGE_NT_HEADERS64* headers_;
};

}  // namespace cxxtract::platform

#endif
