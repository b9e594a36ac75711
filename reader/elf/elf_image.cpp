#include "reader/elf/elf_image.h"

#include <llvm/Object/ELF.h>

#include "reader/elf/unwind_tables.h"

namespace cxxtract::reader {
namespace {

namespace elf = llvm::ELF;
using File = llvm::object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

// An object file's table of addresses, which the linker would make, lies between it and its
// imports.
constexpr Address kFirstSlot = kFirstImport - 0x100'0000;
constexpr Address kFirstSection = 0x1000;

struct Damaged {};

template <class T>
T checked(llvm::Expected<T> value) {
  if (!value) {
    llvm::consumeError(value.takeError());
    throw Damaged();
  }
  return std::move(*value);
}

Address addressOrUnknown(std::uint64_t address) {
  return address < kFirstSlot ? address : kUnknownAddress;
}

class Loader {
 public:
  Loader(const File& file, const Processor& processor, Image& image)
      : file_(file),
        processor_(processor),
        image_(image),
        sections_(checked(file.sections())),
        starts_(sections_.size(), kUnknownAddress),
        copies_(sections_.size()) {}

  void load() {
    layOut();
    readSymbols();
    for (const Section& section : sections_) {
      if (section.sh_type == elf::SHT_RELA) {
        relocate(section);
      } else if (section.sh_type == elf::SHT_RELR) {
        for (const auto& relocation : file_.decode_relrs(checked(file_.relrs(section)))) {
          const Address place = addressOrUnknown(relocation.r_offset);
          image_.pointers[place] = addressOrUnknown(image_.numberAt(place).value_or(0));
        }
      } else if (llvm::is_contained({elf::SHT_REL, elf::SHT_CREL, elf::SHT_ANDROID_RELA},
                                    section.sh_type)) {
        throw Damaged();
      }
    }
    image_.unwinding = readUnwindTables(image_, frames_);
    if (!image_.unwinding) {
      throw Damaged();
    }
  }

 private:
  void layOut() {
    std::uint64_t next = kFirstSection;
    for (const auto& [index, section] : llvm::enumerate(sections_)) {
      if ((section.sh_flags & (elf::SHF_ALLOC | elf::SHF_TLS)) != elf::SHF_ALLOC) {
        continue;
      }
      const std::uint64_t start = image_.isShared ? std::uint64_t{section.sh_addr} : next;
      if (start >= kFirstSlot || section.sh_size >= kFirstSlot - start) {
        throw Damaged();
      }
      next = llvm::alignTo(start + section.sh_size + 1, 16);
      starts_[index] = start;
      const llvm::StringRef name = checked(file_.getSectionName(section));
      Segment segment{.size = static_cast<Address>(section.sh_size),
                      .isConstant = (section.sh_flags & elf::SHF_WRITE) == 0 ||
                                    name.starts_with(".got") || name.starts_with(".data.rel.ro"),
                      .hasNoPointers = (section.sh_flags & elf::SHF_WRITE) == 0,
                      .isCode = (section.sh_flags & elf::SHF_EXECINSTR) != 0};
      if (section.sh_type != elf::SHT_NOBITS) {
        segment.bytes = checked(file_.getSectionContents(section));
      }
      if (!image_.isShared) {
        copies_[index] = image_.allocate(segment.bytes.size());
        llvm::copy(segment.bytes, copies_[index].begin());
        segment.bytes = copies_[index];
      }
      if (segment.size > 0) {
        image_.segments[start] = segment;
        if (name == ".eh_frame") {
          frames_.push_back(start);
        }
      }
    }
    if (!image_.isShared) {
      image_.segments[kFirstSlot] = {.size = kFirstImport - kFirstSlot, .isConstant = true};
    }
  }

  [[nodiscard]] const Section* sectionOfType(unsigned type) const {
    const auto* found =
        llvm::find_if(sections_, [&](const Section& section) { return section.sh_type == type; });
    return found == sections_.end() ? nullptr : found;
  }

  template <class T>
  [[nodiscard]] llvm::ArrayRef<T> arrayOfType(unsigned type) const {
    const Section* section = sectionOfType(type);
    return section == nullptr ? llvm::ArrayRef<T>()
                              : checked(file_.getSectionContentsAsArray<T>(*section));
  }

  void readSymbols() {
    const Section* table = sectionOfType(image_.isShared ? elf::SHT_DYNSYM : elf::SHT_SYMTAB);
    if (table == nullptr) {
      return;
    }
    symbols_ = checked(file_.symbols(table));
    names_ = checked(file_.getStringTableForSymtab(*table));
    largeIndexes_ = arrayOfType<File::Elf_Word>(elf::SHT_SYMTAB_SHNDX);
    const auto versions = arrayOfType<File::Elf_Half>(elf::SHT_GNU_versym);
    for (const auto& [index, symbol] : llvm::enumerate(symbols_)) {
      const bool isOld = index < versions.size() && (versions[index] & elf::VERSYM_HIDDEN) != 0;
      if (symbol.isDefined() && symbol.getBinding() != elf::STB_LOCAL && !isOld) {
        image_.exports[checked(symbol.getName(names_))] = {definitionOf(index),
                                                           symbol.getBinding() == elf::STB_WEAK};
      }
    }
  }

  [[nodiscard]] Address definitionOf(size_t index) const {
    const Symbol& symbol = symbols_[index];
    const size_t section = symbol.st_shndx == elf::SHN_XINDEX && index < largeIndexes_.size()
                               ? size_t{largeIndexes_[index]}
                           : symbol.isReserved() ? starts_.size()
                                                 : size_t{symbol.st_shndx};
    if (section >= starts_.size() || starts_[section] == kUnknownAddress ||
        symbol.getType() == elf::STT_GNU_IFUNC) {
      return kUnknownAddress;
    }
    return addressOrUnknown(symbol.st_value + (image_.isShared ? 0 : starts_[section]));
  }

  /// What another file may define is left to be looked up by name.
  Address targetOf(size_t index, std::int64_t addend) {
    if (index >= symbols_.size()) {
      throw Damaged();
    }
    const Symbol& symbol = symbols_[index];
    if (symbol.getBinding() == elf::STB_LOCAL ||
        (symbol.isDefined() && symbol.getBinding() == elf::STB_GLOBAL && !image_.isShared)) {
      const Address definition = definitionOf(index);
      return definition == kUnknownAddress ? definition
                                           : addressOrUnknown(std::uint64_t{definition} + addend);
    }
    const Address import = image_.import(checked(symbol.getName(names_)));
    return import == kUnknownAddress || addend < 0 || addend >= kImportSize ? kUnknownAddress
                                                                            : import + addend;
  }

  Address slotFor(Address target) {
    const Address slot =
        slots_.try_emplace(target, kFirstSlot + (slots_.size() * kWordSize)).first->second;
    image_.pointers[slot] = target;
    return slot;
  }

  void relocate(const Section& table) {
    if (image_.isShared
            ? (table.sh_flags & elf::SHF_ALLOC) == 0
            : table.sh_info >= starts_.size() || starts_[table.sh_info] == kUnknownAddress) {
      return;
    }
    for (const File::Elf_Rela& entry : checked(file_.relas(table))) {
      const Relocation kind = processor_.elfRelocation(entry.getType(false));
      const Address place =
          addressOrUnknown(entry.r_offset + (image_.isShared ? 0 : starts_[table.sh_info]));
      if (kind == Relocation::Absolute) {
        image_.pointers[place] = targetOf(entry.getSymbol(false), entry.r_addend);
      } else if (image_.isShared) {
        image_.pointers[place] =
            kind == Relocation::Relative ? addressOrUnknown(entry.r_addend) : kUnknownAddress;
      } else if (kind != Relocation::Other) {
        patchDistance(copies_[table.sh_info], place, entry, kind);
      }
    }
  }

  void patchDistance(llvm::MutableArrayRef<std::uint8_t> bytes, Address place,
                     const File::Elf_Rela& entry, Relocation kind) {
    if (bytes.size() < sizeof(Address) || entry.r_offset > bytes.size() - sizeof(Address)) {
      throw Damaged();
    }
    Address target = targetOf(entry.getSymbol(false), 0);
    std::int64_t addend = entry.r_addend;
    if (kind == Relocation::SlotDistance) {
      target = slotFor(target);
    } else if (target >= kFirstImport && addend >= kImportSize - (2 * kWordSize)) {
      target = kUnknownAddress;  // it would reach the next import
    }
    addend = target == kUnknownAddress ? 0 : addend;
    llvm::support::endian::write32le(&bytes[entry.r_offset],
                                     target + static_cast<Address>(addend) - place);
  }

  const File& file_;
  const Processor& processor_;
  Image& image_;
  llvm::ArrayRef<Section> sections_;
  std::vector<Address> starts_;
  std::vector<llvm::MutableArrayRef<std::uint8_t>> copies_;  // of an object file's sections
  std::vector<Address> frames_;
  llvm::ArrayRef<Symbol> symbols_;
  llvm::ArrayRef<File::Elf_Word> largeIndexes_;
  llvm::StringRef names_;
  std::map<Address, Address> slots_;
};

}  // namespace

std::unique_ptr<Image> loadElf(llvm::StringRef bytes, const Processor& processor) try {
  const File file = checked(File::create(bytes));
  const File::Elf_Ehdr& header = file.getHeader();
  if (!header.checkMagic() || header.getFileClass() != elf::ELFCLASS64 ||
      header.getDataEncoding() != elf::ELFDATA2LSB || header.e_machine != processor.elfMachine ||
      (header.e_type != elf::ET_DYN && header.e_type != elf::ET_REL)) {
    return nullptr;
  }
  auto image = std::make_unique<Image>();
  image->isShared = header.e_type == elf::ET_DYN;
  Loader(file, processor, *image).load();
  image->lifter = processor.makeLifter(*image);
  return image;
} catch (const Damaged&) {
  return nullptr;
}

}  // namespace cxxtract::reader
