#include "elf_image.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace cxxtract::heap {
namespace {

// Variables past this much are large buffers, which would take long to read.
constexpr size_t kMaxVariables = size_t{4} << 20;

// It reads between variables too, which AddressSanitizer would take for a fault.
[[gnu::no_sanitize_address, gnu::noinline]] void** find(void** from, void** end,
                                                        const void* value) {
  while (from < end && *from != value) {
    ++from;
  }
  return from;
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace

bool ElfImage::isLoaded(std::string_view path) {
  std::string_view name = fileNameOf(path);
  return dl_iterate_phdr(
             [](dl_phdr_info* info, size_t /*size*/, void* wanted) {
               return fileNameOf(info->dlpi_name) == *static_cast<std::string_view*>(wanted) ? 1
                                                                                             : 0;
             },
             &name) != 0;
}

ElfImage::ElfImage(void* handle) {
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map_));
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* self) {
        ElfImage& image = *static_cast<ElfImage*>(self);
        if (info->dlpi_name != image.map_->l_name) {
          ++image.rank_;
          return 0;
        }
        image.segments_ = {info->dlpi_phdr, info->dlpi_phnum};
        return 1;
      },
      this);
}

ElfW(Addr) ElfImage::entry(ElfW(Sxword) tag) const {
  const ElfW(Dyn)* entry = map_->l_ld;
  while (entry->d_tag != tag && entry->d_tag != DT_NULL) {
    ++entry;
  }
  return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
}

// The loader relocates these addresses only where the dynamic section is writable.
template <class T>
const T* ElfImage::table(ElfW(Sxword) tag) const {
  const ElfW(Addr) address = entry(tag);
  return reinterpret_cast<const T*>(address < map_->l_addr ? map_->l_addr + address : address);
}

std::vector<const char*> ElfImage::needed() const {
  std::vector<const char*> names;
  for (const ElfW(Dyn)* entry = map_->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED) {
      names.push_back(table<char>(DT_STRTAB) + entry->d_un.d_val);
    }
  }
  return names;
}

std::vector<ElfImage::Import> ElfImage::imports(bool (*isWanted)(const char*)) const {
  const auto* symbols = table<ElfW(Sym)>(DT_SYMTAB);
  const auto* names = table<char>(DT_STRTAB);
  std::vector<Import> found;
  for (const bool isForCalls : {true, false}) {
    const std::span relocations(table<ElfW(Rela)>(isForCalls ? DT_JMPREL : DT_RELA),
                                entry(isForCalls ? DT_PLTRELSZ : DT_RELASZ) / sizeof(ElfW(Rela)));
    for (const ElfW(Rela) & relocation : relocations) {
      const size_t symbol = ELF64_R_SYM(relocation.r_info);
      const ElfW(Addr) slot = map_->l_addr + relocation.r_offset;
      if (symbol != 0 && slot % alignof(void*) == 0 && isWanted(names + symbols[symbol].st_name)) {
        const ElfW(Sym) & entry = symbols[symbol];
        const ElfW(Addr) own = entry.st_shndx == SHN_UNDEF ? 0 : map_->l_addr + entry.st_value;
        found.push_back({names + entry.st_name, reinterpret_cast<void**>(slot),
                         reinterpret_cast<const void*>(own), isForCalls});
      }
    }
  }
  return found;
}

const ElfW(Phdr) * ElfImage::segmentAt(const void* address, ElfW(Word) type) const {
  const ElfW(Addr) offset = reinterpret_cast<ElfW(Addr)>(address) - map_->l_addr;
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type == type && offset - segment.p_vaddr < segment.p_memsz) {
      return &segment;
    }
  }
  return nullptr;
}

bool ElfImage::contains(const void* address) const {
  return segmentAt(address, PT_LOAD) != nullptr;
}

std::vector<void**> ElfImage::variablesHolding(const void* value) const {
  std::vector<void**> found;
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      const ElfW(Addr) start = map_->l_addr + segment.p_vaddr;
      const size_t size = std::min<size_t>(segment.p_memsz, segment.p_filesz + kMaxVariables);
      auto* word = reinterpret_cast<void**>((start + sizeof(void*) - 1) & -sizeof(void*));
      auto* end = reinterpret_cast<void**>((start + size) & -sizeof(void*));
      while ((word = find(word, end, value)) < end) {
        found.push_back(word++);
      }
    }
  }
  return found;
}

bool ElfImage::replace(void** slot, void* expected, void* value) const {
  const ElfW(Phdr)* segment = segmentAt(slot, PT_LOAD);
  if (segment == nullptr || (segment->p_flags & PF_W) == 0) {
    return false;
  }
  // After relocating, the loader protects the pages that end within this segment.
  const uintptr_t pageSize = sysconf(_SC_PAGESIZE);
  char* page = reinterpret_cast<char*>(reinterpret_cast<uintptr_t>(slot) & -pageSize);
  const bool isProtected = segmentAt(page + pageSize - 1, PT_GNU_RELRO) != nullptr;
  if (isProtected && mprotect(page, pageSize, PROT_READ | PROT_WRITE) != 0) {
    return false;
  }
  __atomic_compare_exchange_n(slot, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  if (isProtected) {
    mprotect(page, pageSize, PROT_READ);
  }
  return true;
}

}  // namespace cxxtract::heap
