#include "elf_image.h"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "elf_identity.h"

namespace cxxtract::platform {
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

ElfImage::Import::Kind kindOf(uint32_t relocation) {
  using Kind = ElfImage::Import::Kind;
  // No two processors that we know give one number different meanings.
  switch (relocation) {
    case R_X86_64_JUMP_SLOT:
    case R_AARCH64_JUMP_SLOT:
      return Kind::kCall;
    case R_X86_64_64:
    case R_X86_64_GLOB_DAT:
    case R_AARCH64_ABS64:
    case R_AARCH64_GLOB_DAT:
      return Kind::kAddress;
    case R_X86_64_DTPMOD64:
    case R_AARCH64_TLS_DTPMOD:
      return Kind::kThreadLocalModule;
    case R_X86_64_DTPOFF64:
    case R_AARCH64_TLS_DTPREL:
      return Kind::kThreadLocalOffset;
    case R_AARCH64_TLSDESC:
      return Kind::kThreadLocalDescriptor;
    default:
      return Kind::kOther;
  }
}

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

ElfImage::ElfImage(const dl_phdr_info& info, size_t rank)
    : path_(info.dlpi_name),
      base_(info.dlpi_addr),
      segments_(info.dlpi_phdr, info.dlpi_phnum),
      threadLocalModule_(info.dlpi_tls_modid),
      rank_(rank) {
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type == PT_DYNAMIC) {
      dynamic_ = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
    } else if (segment.p_type == PT_LOAD) {
      end_ = segment.p_vaddr + segment.p_memsz;
    }
  }
  symbols_ = {table<ElfSymbol>(DT_SYMTAB),     table<char>(DT_STRTAB),
              table<uint32_t>(DT_GNU_HASH),    table<uint32_t>(DT_HASH),
              table<ElfW(Half)>(DT_VERSYM),    table<ElfW(Verdef)>(DT_VERDEF),
              table<ElfW(Verneed)>(DT_VERNEED)};
  if (const ElfW(Addr) name = entry(DT_SONAME); name != 0) {
    soname_ = symbols_.names + name;
    sonameSize_ = std::strlen(soname_);
  }
}

ElfImage::ElfImage(void* handle) {
  const link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  path_ = map->l_name;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* self) {
        ElfImage& image = *static_cast<ElfImage*>(self);
        if (info->dlpi_name != image.path_) {
          ++image.rank_;
          return 0;
        }
        image = ElfImage(*info, image.rank_);
        return 1;
      },
      this);
}

std::vector<ElfImage> ElfImage::all() {
  std::vector<ElfImage> images;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* list) {
        auto& found = *static_cast<std::vector<ElfImage>*>(list);
        found.push_back(ElfImage(*info, found.size()));
        return 0;
      },
      &images);
  const auto* kernel = reinterpret_cast<const void*>(getauxval(AT_SYSINFO_EHDR));
  std::erase_if(images, [&](const ElfImage& image) { return image.contains(kernel); });
  return images;
}

ElfW(Addr) ElfImage::entry(ElfW(Sxword) tag) const {
  const ElfW(Dyn)* entry = dynamic_;
  while (entry->d_tag != tag && entry->d_tag != DT_NULL) {
    ++entry;
  }
  return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
}

// The loader relocates some of these addresses, and only where the dynamic section is writable.
template <class T>
const T* ElfImage::table(ElfW(Sxword) tag) const {
  const ElfW(Addr) address = entry(tag);
  return reinterpret_cast<const T*>(address != 0 && address < base_ ? base_ + address : address);
}

std::string ElfImage::identity() const {
  FixedSegments fixed;
  for (const ElfW(Phdr) & segment : segments_) {
    const std::string_view bytes(reinterpret_cast<const char*>(base_ + segment.p_vaddr),
                                 segment.p_filesz);
    if (segment.p_type == PT_NOTE) {
      fixed.notes.push_back({bytes, segment.p_align});
    } else if (segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R) {
      fixed.readOnly.push_back(bytes);
    }
  }
  return fixed.identity();
}

// In glibc, a library's handle is its link_map.
void* ElfImage::handle() const {
  Dl_info info;
  void* map = nullptr;
  dladdr1(dynamic_, &info, &map, RTLD_DL_LINKMAP);
  return map;
}

bool ElfImage::answersTo(std::string_view name) const {
  return name == soname() || name == path_ || name == fileNameOf(path_);
}

std::vector<const char*> ElfImage::needed() const {
  std::vector<const char*> names;
  for (const ElfW(Dyn)* entry = dynamic_; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED) {
      names.push_back(symbols_.names + entry->d_un.d_val);
    }
  }
  return names;
}

void* ElfImage::addressOf(const ElfSymbol& definition) const {
  const ElfW(Addr) address = (definition.st_shndx == SHN_ABS ? 0 : base_) + definition.st_value;
  if (ELF64_ST_TYPE(definition.st_info) == STT_GNU_IFUNC) {
    return reinterpret_cast<void* (*)(unsigned long)>(address)(getauxval(AT_HWCAP));
  }
  return reinterpret_cast<void*>(address);
}

std::vector<ElfImage::Import> ElfImage::imports(bool (*isWanted)(const char*),
                                                const ElfImage* target) const {
  std::vector<Import> found;
  for (const bool isForCalls : {true, false}) {
    const std::span relocations(table<ElfW(Rela)>(isForCalls ? DT_JMPREL : DT_RELA),
                                entry(isForCalls ? DT_PLTRELSZ : DT_RELASZ) / sizeof(ElfW(Rela)));
    // Those that have no symbol come first.
    for (const auto& relocation : relocations.subspan(isForCalls ? 0 : entry(DT_RELACOUNT))) {
      const ElfSymbol& symbol = symbols_.entries[ELF64_R_SYM(relocation.r_info)];
      const char* name = symbols_.names + symbol.st_name;
      const ElfW(Addr) slot = base_ + relocation.r_offset;
      if (&symbol != symbols_.entries && slot % alignof(void*) == 0 &&
          (isWanted(name) || (!isForCalls && target != nullptr &&
                              target->contains(*reinterpret_cast<void**>(slot))))) {
        const ElfW(Addr) own = symbol.st_shndx == SHN_UNDEF ? 0 : base_ + symbol.st_value;
        found.push_back({kindOf(ELF64_R_TYPE(relocation.r_info)), name, &symbol,
                         reinterpret_cast<void**>(slot), relocation.r_addend,
                         reinterpret_cast<const void*>(own)});
      }
    }
  }
  return found;
}

bool ElfImage::isUnbound(const Import& import) const {
  const void* held = __atomic_load_n(import.slot, __ATOMIC_ACQUIRE);
  return import.isForCalls() && contains(held) && held != import.ownDefinition;
}

const ElfW(Phdr) * ElfImage::segmentAt(const void* address, ElfW(Word) type) const {
  const ElfW(Addr) offset = reinterpret_cast<ElfW(Addr)>(address) - base_;
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type == type && offset - segment.p_vaddr < segment.p_memsz) {
      return &segment;
    }
  }
  return nullptr;
}

bool ElfImage::contains(const void* address) const {
  return reinterpret_cast<ElfW(Addr)>(address) - base_ < end_ &&
         segmentAt(address, PT_LOAD) != nullptr;
}

std::vector<void**> ElfImage::variablesHolding(const void* value) const {
  std::vector<void**> found;
  for (const ElfW(Phdr) & segment : segments_) {
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
      const ElfW(Addr) start = base_ + segment.p_vaddr;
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

}  // namespace cxxtract::platform
