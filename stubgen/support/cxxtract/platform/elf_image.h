// A library as the dynamic linker has loaded it: what it needs, and where it keeps its imports.
#ifndef CXXTRACT_PLATFORM_ELF_IMAGE_H
#define CXXTRACT_PLATFORM_ELF_IMAGE_H

#include <link.h>

#include <span>
#include <string_view>
#include <vector>

namespace cxxtract::heap {

class ElfImage {
 public:
  struct Import {
    const char* name;
    void** slot;
    const void* ownDefinition;  // or null
    bool isForCalls;            // if not, the library takes the function's address
  };

  // The handle is one from dlopen, and must stay open.
  explicit ElfImage(void* handle);

  [[nodiscard]] std::vector<const char*> needed() const;
  [[nodiscard]] std::vector<Import> imports(bool (*isWanted)(const char* name)) const;
  [[nodiscard]] bool contains(const void* address) const;

  [[nodiscard]] bool wasLoadedBefore(const ElfImage& other) const { return rank_ < other.rank_; }

  // Whether a library of this file name is loaded. Unlike dlopen, it leaves dlerror as it is.
  static bool isLoaded(std::string_view path);

  // Lists the variables that hold a value.
  [[nodiscard]] std::vector<void**> variablesHolding(const void* value) const;

  // Changes a slot unless it has changed meanwhile. Returns false if it cannot be written. Two
  // threads must not do this at once.
  bool replace(void** slot, void* expected, void* value) const;

 private:
  [[nodiscard]] ElfW(Addr) entry(ElfW(Sxword) tag) const;
  template <class T>
  [[nodiscard]] const T* table(ElfW(Sxword) tag) const;
  [[nodiscard]] const ElfW(Phdr) * segmentAt(const void* address, ElfW(Word) type) const;

  const link_map* map_ = nullptr;
  std::span<const ElfW(Phdr)> segments_;
  size_t rank_ = 0;
};

}  // namespace cxxtract::heap

#endif
