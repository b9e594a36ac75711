// A library as the dynamic linker has loaded it: what it needs, and where it keeps its imports.
#ifndef CXXTRACT_PLATFORM_ELF_IMAGE_H
#define CXXTRACT_PLATFORM_ELF_IMAGE_H

#include <link.h>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "elf_symbols.h"

namespace cxxtract::platform {

class ElfImage {
 public:
  struct Import {
    enum class Kind : uint8_t {
      kCall,     // of a function; it may be bound only at the first call
      kAddress,  // of a function or a variable
      kThreadLocalModule,
      kThreadLocalOffset,
      kThreadLocalDescriptor,  // two words, which AArch64 has in place of those two
      kOther,
    };

    Kind kind;
    const char* name;
    const ElfSymbol* symbol;
    void** slot;
    ElfW(Sxword) addend;
    const void* ownDefinition;  // or null

    [[nodiscard]] bool isForCalls() const { return kind == Kind::kCall; }
  };

  // The handle is one from dlopen, and must stay open.
  explicit ElfImage(void* handle);

  // In the order of loading, without the kernel's own.
  static std::vector<ElfImage> all();

  // Whether a library of this file name is loaded. Unlike dlopen, it leaves dlerror as it is.
  static bool isLoaded(std::string_view path);

  bool operator==(const ElfImage& other) const { return dynamic_ == other.dynamic_; }
  [[nodiscard]] bool wasLoadedBefore(const ElfImage& other) const { return rank_ < other.rank_; }

  [[nodiscard]] const char* path() const { return path_; }
  [[nodiscard]] std::string_view soname() const { return {soname_, sonameSize_}; }
  [[nodiscard]] std::string identity() const;

  // For dlsym and dlinfo. Unlike dlopen, this runs no initialiser that has yet to run.
  [[nodiscard]] void* handle() const;

  // Whether another library that needs this name would be given this one.
  [[nodiscard]] bool answersTo(std::string_view name) const;

  [[nodiscard]] std::vector<const char*> needed() const;
  [[nodiscard]] const ElfSymbols& symbols() const { return symbols_; }
  [[nodiscard]] bool defines(const SymbolName& name) const {
    return symbols_.find(name) != nullptr;
  }
  [[nodiscard]] void* addressOf(const ElfSymbol& definition) const;
  [[nodiscard]] size_t threadLocalModule() const { return threadLocalModule_; }
  [[nodiscard]] bool contains(const void* address) const;

  // Those that are wanted, and those that hold an address in `target`. A large library has a
  // hundred thousand, so each call adds to the time of a launch.
  [[nodiscard]] std::vector<Import> imports(bool (*isWanted)(const char* name),
                                            const ElfImage* target = nullptr) const;

  // Whether the dynamic linker has yet to bind it.
  [[nodiscard]] bool isUnbound(const Import& import) const;

  // Lists the variables that hold a value.
  [[nodiscard]] std::vector<void**> variablesHolding(const void* value) const;

  // Changes a slot unless it has changed meanwhile. Returns false if it cannot be written. Two
  // threads must not do this at once.
  bool replace(void** slot, void* expected, void* value) const;

 private:
  ElfImage(const dl_phdr_info& info, size_t rank);

  [[nodiscard]] ElfW(Addr) entry(ElfW(Sxword) tag) const;
  template <class T>
  [[nodiscard]] const T* table(ElfW(Sxword) tag) const;
  [[nodiscard]] const ElfW(Phdr) * segmentAt(const void* address, ElfW(Word) type) const;

  const char* path_ = "";
  // Stub libraries share these objects, and libc++ lays out a string_view differently.
  size_t sonameSize_ = 0;
  const char* soname_ = "";
  ElfW(Addr) base_ = 0;
  ElfW(Addr) end_ = 0;  // of its last segment, from the base
  std::span<const ElfW(Phdr)> segments_;
  const ElfW(Dyn) * dynamic_ = nullptr;
  ElfSymbols symbols_;
  size_t threadLocalModule_ = 0;
  size_t rank_ = 0;
};

#ifdef __aarch64__
// The words that lead to a variable of a library, which stay valid for good.
std::array<void*, 2> threadLocalDescriptor(size_t module, size_t offset);
#endif

}  // namespace cxxtract::platform

#endif
