#include "elf_symbols.h"

#include "elf_identity.h"

namespace cxxtract::platform {
namespace {

// In a symbol's version number: only code that was linked to that version may use it.
constexpr ElfW(Half) kSuperseded = 0x8000;
constexpr ElfW(Half) kOldestVersion = 2;

// Version records are chained by their distances. Null at the end.
template <class T>
const T* follow(const void* record, size_t distance) {
  return distance == 0 ? nullptr
                       : reinterpret_cast<const T*>(static_cast<const char*>(record) + distance);
}

// Chooses among the symbols of one hash.
class Choice {
 public:
  Choice(const ElfSymbols& symbols, const SymbolName& name) : symbols_(symbols), name_(name) {}

  // Returns whether no other can be better.
  bool offer(size_t index) {
    const ElfSymbol& symbol = symbols_.entries[index];
    if (symbol.st_shndx == SHN_UNDEF || ELF64_ST_BIND(symbol.st_info) == STB_LOCAL ||
        (!name_.text.empty() && name_.text != symbols_.names + symbol.st_name)) {
      return false;
    }
    const ElfW(Half) number = symbols_.versions != nullptr ? symbols_.versions[index] : 0;
    const bool fits = name_.version.empty()
                          ? (number & ~kSuperseded) <= kOldestVersion
                          : number < kOldestVersion || symbols_.versionOf(symbol) == name_.version;
    if (fits || (name_.version.empty() && (number & kSuperseded) == 0)) {
      best_ = &symbol;
    }
    return fits;
  }

  [[nodiscard]] const ElfSymbol* best() const { return best_; }

 private:
  const ElfSymbols& symbols_;
  const SymbolName& name_;
  const ElfSymbol* best_ = nullptr;
};

void searchGnuTable(const uint32_t* table, uint32_t hash, Choice& choice) {
  const uint32_t bucketCount = table[0];
  const uint32_t firstHashed = table[1];
  const uint32_t filterWords = table[2];
  const auto* filter = reinterpret_cast<const uint64_t*>(table + 4);
  const uint64_t bits = (uint64_t{1} << (hash % 64)) | (uint64_t{1} << ((hash >> table[3]) % 64));
  if (bucketCount == 0 || (filter[(hash / 64) & (filterWords - 1)] & bits) != bits) {
    return;
  }
  const auto* buckets = reinterpret_cast<const uint32_t*>(filter + filterWords);
  for (uint32_t index = buckets[hash % bucketCount]; index != 0; ++index) {
    // Its lowest bit ends the chain.
    const uint32_t entry = buckets[bucketCount + index - firstHashed];
    if (((entry | 1) == (hash | 1) && choice.offer(index)) || (entry & 1) != 0) {
      return;
    }
  }
}

void searchOldTable(const uint32_t* table, std::string_view name, Choice& choice) {
  uint32_t hash = 0;
  for (const unsigned char letter : name) {
    hash = (hash << 4) + letter;
    hash = (hash ^ ((hash >> 24) & 0xF0)) & 0x0FFFFFFF;
  }
  const uint32_t* buckets = table + 2;
  const uint32_t* chains = buckets + table[0];
  for (uint32_t index = buckets[hash % table[0]]; index != 0 && !choice.offer(index);) {
    index = chains[index];
  }
}

}  // namespace

SymbolName::SymbolName(std::string_view text, std::string_view version)
    : text(text), version(version), hash(hashOfSymbol(text)) {}

const ElfSymbol* ElfSymbols::find(const SymbolName& name) const {
  Choice choice(*this, name);
  if (gnuHashes != nullptr) {
    searchGnuTable(gnuHashes, name.hash, choice);
  } else if (oldHashes != nullptr && oldHashes[0] != 0 && !name.text.empty()) {
    searchOldTable(oldHashes, name.text, choice);
  }
  return choice.best();
}

std::string_view ElfSymbols::versionOf(const ElfSymbol& symbol) const {
  const int number = versions != nullptr ? versions[&symbol - entries] & ~kSuperseded : 0;
  if (number < kOldestVersion) {
    return {};
  }
  for (const auto* version = definedVersions; version != nullptr;
       version = follow<ElfW(Verdef)>(version, version->vd_next)) {
    if (version->vd_ndx == number) {
      return names + follow<ElfW(Verdaux)>(version, version->vd_aux)->vda_name;
    }
  }
  for (const auto* library = neededVersions; library != nullptr;
       library = follow<ElfW(Verneed)>(library, library->vn_next)) {
    for (const auto* version = follow<ElfW(Vernaux)>(library, library->vn_aux); version != nullptr;
         version = follow<ElfW(Vernaux)>(version, version->vna_next)) {
      if ((version->vna_other & ~kSuperseded) == number) {
        return names + version->vna_name;
      }
    }
  }
  return {};
}

}  // namespace cxxtract::platform
