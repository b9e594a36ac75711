#include "reader/pe/function_table.h"
#include "reader/pe/loaders.h"
#include "reader/pe/records.h"

namespace cxxtract::reader {
namespace {

namespace coff = llvm::COFF;
namespace object = llvm::object;
using llvm::support::little32_t;
using llvm::support::ulittle16_t;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

/// Asks MinGW's start-up code to make a reference to an import's slot lead to the import itself.
struct PseudoRelocation {
  ulittle32_t slot;
  ulittle32_t place;
  ulittle32_t bits;
};

class DllLoader {
 public:
  DllLoader(const object::COFFObjectFile& file, Image& image) : file_(file), image_(image) {}

  void load() {
    if (file_.getPE32PlusHeader() == nullptr ||
        (file_.getCharacteristics() & coff::IMAGE_FILE_RELOCS_STRIPPED) != 0) {
      throw Damaged();
    }
    layOut();
    readExports();
    readImports();
    readRelocations();
    for (const auto& [start, segment] : image_.segments) {
      if (!segment.isCode) {
        findPseudoRelocations(start);
      }
    }
    image_.unwinding = readFunctionTables(image_, directory(coff::EXCEPTION_TABLE));
  }

 private:
  [[nodiscard]] Extent directory(unsigned index) const {
    const object::data_directory* entry = file_.getDataDirectory(index);
    return entry == nullptr
               ? Extent()
               : Extent{entry->RelativeVirtualAddress, entry->RelativeVirtualAddress + entry->Size};
  }

  void layOut() {
    for (const object::SectionRef& reference : file_.sections()) {
      const object::coff_section& section = *file_.getCOFFSection(reference);
      if ((section.Characteristics & coff::IMAGE_SCN_MEM_DISCARDABLE) == 0 ||
          section.VirtualAddress == directory(coff::BASE_RELOCATION_TABLE).start) {
        std::ignore = addSegment(image_, section.VirtualAddress, section.VirtualSize,
                                 segmentOf(file_, section), false);
      }
    }
  }

  void readExports() {
    const Extent extent = directory(coff::EXPORT_TABLE);
    if (extent.start == 0) {
      return;
    }
    const auto& table = recordAt<object::export_directory_table_entry>(image_, extent.start);
    const auto addresses =
        recordsAt<ulittle32_t>(image_, table.ExportAddressTableRVA, table.AddressTableEntries);
    const size_t count = table.NumberOfNamePointers;
    for (const auto [name, index] :
         llvm::zip(recordsAt<ulittle32_t>(image_, table.NamePointerRVA, count),
                   recordsAt<ulittle16_t>(image_, table.OrdinalTableRVA, count))) {
      const Address address = index < addresses.size() ? addresses[index].value() : kUnknownAddress;
      const bool isForwarded = extent.start <= address && address < extent.end;
      image_.exports[image_.textAt(name)] = {isForwarded ? kUnknownAddress
                                                         : addressOrUnknown(address)};
    }
  }

  void readImports() {
    for (const auto& library : recordsFrom<object::coff_import_directory_table_entry>(
             image_, directory(coff::IMPORT_TABLE).start)) {
      if (library.isNull()) {
        return;
      }
      Address slot = library.ImportAddressTableRVA;
      const Address names = library.ImportLookupTableRVA;
      for (const auto& entry :
           recordsFrom<object::import_lookup_table_entry64>(image_, names == 0 ? slot : names)) {
        if (entry.Data == 0) {
          break;
        }
        const llvm::StringRef name =
            entry.isOrdinal() ? "" : image_.textAt(entry.getHintNameRVA() + sizeof(std::uint16_t));
        const std::string provider = image_.textAt(library.NameRVA).lower();
        // A name has one address here, so the same name from a second file is not followed.
        const bool isOnly = image_.providers.try_emplace(name, provider).first->second == provider;
        if (!slots_.emplace(slot, isOnly ? image_.import(name) : kUnknownAddress).second) {
          throw Damaged();
        }
        slot += kWordSize;
      }
    }
  }

  void readRelocations() {
    using Header = object::coff_base_reloc_block_header;
    image_.pointers = slots_;
    const Extent extent = directory(coff::BASE_RELOCATION_TABLE);
    for (Address at = extent.start; at < extent.end;) {
      const auto& block = recordAt<Header>(image_, at);
      if (block.BlockSize < sizeof(Header)) {
        throw Damaged();
      }
      for (const auto& entry : recordsAt<object::coff_base_reloc_block_entry>(
               image_, at + sizeof(Header), (block.BlockSize - sizeof(Header)) / 2)) {
        if (entry.getType() == coff::IMAGE_REL_BASED_DIR64) {
          const Address place = block.PageRVA + entry.getOffset();
          image_.pointers[place] = throughThunk(addressOrUnknown(addressIn(place)));
        } else if (entry.getType() != coff::IMAGE_REL_BASED_ABSOLUTE) {
          throw Damaged();
        }
      }
      at += block.BlockSize;
    }
  }

  [[nodiscard]] std::uint64_t addressIn(Address word) const {
    return recordAt<ulittle64_t>(image_, word) - file_.getImageBase();
  }

  /// A vtable, or a hook that starts as `malloc`, has the address of a jump through the slot.
  [[nodiscard]] Address throughThunk(Address target) const {
    constexpr Address kThunkSize = 6;
    const Segment* segment = image_.segmentAt(target);
    const llvm::ArrayRef<std::uint8_t> code = image_.bytesAt(target);
    if (segment == nullptr || !segment->isCode || code.size() < kThunkSize || code[0] != 0xFF ||
        code[1] != 0x25) {
      return target;
    }
    const auto slot = slots_.find(target + kThunkSize + llvm::support::endian::read32le(&code[2]));
    return slot == slots_.end() ? target : slot->second;
  }

  /// Only code leads to the list, so it is found by its header and by entries that name slots.
  void findPseudoRelocations(Address segment) {
    const auto words = recordsFrom<ulittle32_t>(image_, segment);
    for (size_t at = 2; at < words.size(); ++at) {
      if (words[at] != 1 || words[at - 1] != 0 || words[at - 2] != 0) {
        continue;
      }
      for (const PseudoRelocation& entry :
           recordsFrom<PseudoRelocation>(image_, segment + ((at + 1) * sizeof(ulittle32_t)))) {
        if (!slots_.contains(entry.slot) || (entry.bits != 32 && entry.bits != 64)) {
          break;
        }
        relocate(entry);
      }
    }
  }

  void relocate(const PseudoRelocation& entry) {
    const Address import = slots_.at(entry.slot);
    if (entry.bits == 64) {
      image_.pointers[entry.place] =
          displaced(import, static_cast<std::int64_t>(addressIn(entry.place) - entry.slot));
      return;
    }
    const std::int64_t addend =
        std::int64_t{recordAt<little32_t>(image_, entry.place)} + entry.place - entry.slot;
    const auto [start, segment] = *std::prev(image_.segments.upper_bound(entry.place));
    if (!copies_.contains(start)) {
      copies_[start] = addSegment(image_, start, segment.size, segment, true);
    }
    patch(copies_[start], entry.place - start, distanceTo(import, addend, entry.place));
  }

  const object::COFFObjectFile& file_;
  Image& image_;
  std::map<Address, Address> slots_;  // that Windows fills in, and their imports
  std::map<Address, llvm::MutableArrayRef<std::uint8_t>> copies_;  // of patched segments
};

}  // namespace

void loadDll(const object::COFFObjectFile& file, Image& image) { DllLoader(file, image).load(); }

}  // namespace cxxtract::reader
