// A loaded library's symbols. Unlike dlsym, this asks one library alone, follows the dynamic
// linker's rules for versions, and leaves dlerror as it is.
#ifndef CXXTRACT_PLATFORM_ELF_SYMBOLS_H
#define CXXTRACT_PLATFORM_ELF_SYMBOLS_H

#include <link.h>

#include <cstdint>
#include <string_view>

namespace cxxtract::platform {

using ElfSymbol = ElfW(Sym);

struct SymbolName {
  explicit SymbolName(std::string_view text, std::string_view version = {});

  // Stands for any name with this hash.
  explicit SymbolName(uint32_t hash) : hash(hash) {}

  std::string_view text;
  std::string_view version;  // empty if it was linked without one
  uint32_t hash;
};

// Any of the tables may be null.
struct ElfSymbols {
  const ElfSymbol* entries = nullptr;
  const char* names = nullptr;
  const uint32_t* gnuHashes = nullptr;
  const uint32_t* oldHashes = nullptr;
  const ElfW(Half) * versions = nullptr;
  const ElfW(Verdef) * definedVersions = nullptr;
  const ElfW(Verneed) * neededVersions = nullptr;

  // The definition, or null.
  [[nodiscard]] const ElfSymbol* find(const SymbolName& name) const;

  // Empty if it has none.
  [[nodiscard]] std::string_view versionOf(const ElfSymbol& symbol) const;
};

}  // namespace cxxtract::platform

#endif
