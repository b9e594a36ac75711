// The tables are read here, since LLVM's iterators trust their sizes, and take quadratic time to
// name the exports.
#include "stubgen/platform/pe/coff_file.h"

#include <llvm/Support/MemoryBuffer.h>

#include <span>

#include "stubgen/platform/refusal.h"

namespace cxxtract {
namespace {

using llvm::object::COFFObjectFile;
using llvm::support::ulittle16_t;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

/// As many as fit in the section.
template <class T>
std::span<const T> tableAt(const COFFObjectFile& file, uint32_t address) {
  const llvm::StringRef bytes = bytesAt(file, address);
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

template <class T>
std::span<const T> directory(const COFFObjectFile& file, uint32_t index) {
  const llvm::object::data_directory* entry = file.getDataDirectory(index);
  return tableAt<T>(file, entry == nullptr ? 0 : uint32_t{entry->RelativeVirtualAddress});
}

llvm::StringRef textAt(const COFFObjectFile& file, uint32_t address) {
  return bytesAt(file, address).split('\0').first;
}

auto exportDirectory(const COFFObjectFile& file) {
  return directory<llvm::object::export_directory_table_entry>(file, llvm::COFF::EXPORT_TABLE);
}

}  // namespace

CoffFile openDll(const Binary& dll) {
  auto buffer =
      orRefuse(dll, llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(dll.path.native())));
  auto file = orRefuse(dll, COFFObjectFile::create(*buffer));
  return {std::move(file), std::move(buffer)};
}

llvm::StringRef bytesAt(const COFFObjectFile& file, uint32_t address) {
  for (const llvm::object::SectionRef reference : file.sections()) {
    const llvm::object::coff_section& section = *file.getCOFFSection(reference);
    const uint32_t offset = address - section.VirtualAddress;
    if (address >= section.VirtualAddress && offset < file.getSectionSize(&section)) {
      return file.getData()
          .substr(section.PointerToRawData, file.getSectionSize(&section))
          .substr(offset);
    }
  }
  return "";
}

std::map<std::string, std::vector<std::string>> importsOf(const Binary& dll,
                                                          const COFFObjectFile& file) {
  constexpr uint64_t kByOrdinal = uint64_t{1} << 63;
  constexpr uint32_t kHintSize = 2;
  std::map<std::string, std::vector<std::string>> imports;
  for (const auto& entry :
       directory<llvm::object::coff_import_directory_table_entry>(file, llvm::COFF::IMPORT_TABLE)) {
    if (entry.NameRVA == 0) {
      break;
    }
    const llvm::StringRef from = textAt(file, entry.NameRVA);
    if (from.empty()) {
      refuse(dll, "its table of imports is damaged");
    }
    std::vector<std::string>& names = imports[from.lower()];
    const uint32_t list =
        entry.ImportLookupTableRVA != 0 ? entry.ImportLookupTableRVA : entry.ImportAddressTableRVA;
    for (const uint64_t word : tableAt<ulittle64_t>(file, list)) {
      if (word == 0) {
        break;
      }
      if ((word & kByOrdinal) == 0) {
        names.push_back(textAt(file, static_cast<uint32_t>(word) + kHintSize).str());
      }
    }
  }
  return imports;
}

std::vector<DllExport> exportsOf(const Binary& dll, const COFFObjectFile& file) {
  const auto tables = exportDirectory(file);
  if (tables.empty()) {
    return {};
  }
  const auto names = tableAt<ulittle32_t>(file, tables[0].NamePointerRVA);
  const auto ordinals = tableAt<ulittle16_t>(file, tables[0].OrdinalTableRVA);
  const auto addresses = tableAt<ulittle32_t>(file, tables[0].ExportAddressTableRVA);
  std::vector<DllExport> exports;
  for (size_t at = 0; at < tables[0].NumberOfNamePointers; ++at) {
    if (at >= names.size() || at >= ordinals.size() || ordinals[at] >= addresses.size()) {
      refuse(dll, "its table of exports is damaged");
    }
    exports.push_back({textAt(file, names[at]).str(), addresses[ordinals[at]]});
  }
  return exports;
}

std::string builtNameOf(const COFFObjectFile& file) {
  const auto tables = exportDirectory(file);
  return tables.empty() ? "" : textAt(file, tables[0].NameRVA).lower();
}

// llvm-objcopy refuses the symbol table of Debian's libstdc++.
std::string withoutDebugSections(const Binary& dll, const COFFObjectFile& file) {
  uint16_t count = file.getNumberOfSections();
  const auto last = [&] { return orRefuse(dll, file.getSection(count)); };
  while (count > 1 && orRefuse(dll, file.getSectionName(last())).starts_with(".debug_")) {
    --count;
  }
  const auto* signature = file.getDataDirectory(llvm::COFF::CERTIFICATE_TABLE);
  if (count == file.getNumberOfSections() || (signature != nullptr && signature->Size != 0)) {
    return file.getData().str();
  }
  const llvm::object::coff_section& firstDropped = *orRefuse(dll, file.getSection(count + 1));
  std::string bytes = file.getData().str();
  const auto copyOf = [&]<class T>(const T* header) {
    return reinterpret_cast<T*>(
        &bytes[reinterpret_cast<const char*>(header) - file.getData().data()]);
  };
  llvm::object::coff_file_header& header = *copyOf(file.getCOFFHeader());
  header.NumberOfSections = count;
  header.PointerToSymbolTable = 0;
  header.NumberOfSymbols = 0;
  copyOf(file.getPE32PlusHeader())->SizeOfImage = firstDropped.VirtualAddress;
  copyOf(file.getPE32PlusHeader())->CheckSum = 0;
  return bytes.substr(0, firstDropped.PointerToRawData);
}

}  // namespace cxxtract
