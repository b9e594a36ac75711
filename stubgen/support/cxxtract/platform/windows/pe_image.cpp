#include "pe_image.h"

#include <span>

namespace cxxtract::platform {

PeImage::PeImage(HMODULE module)
    : base_(reinterpret_cast<char*>(module)),
      headers_(at<IMAGE_NT_HEADERS64>(at<IMAGE_DOS_HEADER>(0)->e_lfanew)) {}

DWORD PeImage::directory(DWORD index) const {
  const IMAGE_OPTIONAL_HEADER64& header = headers_->OptionalHeader;
  return index < header.NumberOfRvaAndSizes ? header.DataDirectory[index].VirtualAddress : 0;
}

std::vector<const IMAGE_IMPORT_DESCRIPTOR*> PeImage::descriptors() const {
  std::vector<const IMAGE_IMPORT_DESCRIPTOR*> all;
  const DWORD table = directory(IMAGE_DIRECTORY_ENTRY_IMPORT);
  for (const auto* next = at<IMAGE_IMPORT_DESCRIPTOR>(table); table != 0 && next->Name != 0;) {
    all.push_back(next++);
  }
  return all;
}

std::vector<PeImage::Import> PeImage::imports() const {
  std::vector<Import> all;
  for (const IMAGE_IMPORT_DESCRIPTOR* library : descriptors()) {
    HMODULE provider = GetModuleHandleA(at<char>(library->Name));
    const auto* names = at<uint64_t>(library->OriginalFirstThunk);
    for (size_t index = 0; library->OriginalFirstThunk != 0 && names[index] != 0; ++index) {
      if (!IMAGE_SNAP_BY_ORDINAL64(names[index])) {
        all.push_back({at<char>(names[index] + offsetof(IMAGE_IMPORT_BY_NAME, Name)), provider,
                       at<void*>(library->FirstThunk) + index});
      }
    }
  }
  return all;
}

std::vector<PeImage::Export> PeImage::exports() const {
  std::vector<Export> all;
  const DWORD start = directory(IMAGE_DIRECTORY_ENTRY_EXPORT);
  const auto& table = *at<IMAGE_EXPORT_DIRECTORY>(start);
  for (DWORD index = 0; start != 0 && index < table.NumberOfNames; ++index) {
    const WORD ordinal = at<WORD>(table.AddressOfNameOrdinals)[index];
    all.push_back({at<char>(at<DWORD>(table.AddressOfNames)[index]),
                   at<char>(at<DWORD>(table.AddressOfFunctions)[ordinal])});
  }
  return all;
}

std::vector<HMODULE> PeImage::needed() const {
  std::vector<HMODULE> all;
  for (const IMAGE_IMPORT_DESCRIPTOR* library : descriptors()) {
    if (HMODULE module = GetModuleHandleA(at<char>(library->Name))) {
      all.push_back(module);
    }
  }
  return all;
}

std::vector<void**> PeImage::variablesHolding(const void* function) const {
  std::vector<void**> found;
  for (const IMAGE_SECTION_HEADER& section :
       std::span(IMAGE_FIRST_SECTION(headers_), headers_->FileHeader.NumberOfSections)) {
    // Other processes see what is written to a shared section.
    if ((section.Characteristics & (IMAGE_SCN_MEM_WRITE | IMAGE_SCN_MEM_SHARED)) !=
        IMAGE_SCN_MEM_WRITE) {
      continue;
    }
    for (void*& word :
         std::span(at<void*>(section.VirtualAddress), section.Misc.VirtualSize / sizeof(void*))) {
      if (__atomic_load_n(&word, __ATOMIC_RELAXED) == function) {
        found.push_back(&word);
      }
    }
  }
  return found;
}

bool PeImage::replace(void** slot, void* expected, void* replacement) {
  constexpr DWORD kWritable =
      PAGE_READWRITE | PAGE_WRITECOPY | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY;
  MEMORY_BASIC_INFORMATION page{};
  VirtualQuery(slot, &page, sizeof page);
  const bool isLocked = (page.Protect & kWritable) == 0;
  // Another thread may be running code in that page.
  const DWORD open = page.Protect == PAGE_READONLY ? PAGE_READWRITE : PAGE_EXECUTE_READWRITE;
  DWORD former = 0;
  if (isLocked && VirtualProtect(slot, sizeof *slot, open, &former) == 0) {
    return false;
  }
  __atomic_compare_exchange_n(slot, &expected, replacement, false, __ATOMIC_RELEASE,
                              __ATOMIC_RELAXED);
  if (isLocked) {
    VirtualProtect(slot, sizeof *slot, former, &former);
  }
  return true;
}

}  // namespace cxxtract::platform
