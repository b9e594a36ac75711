#include "reader/elf/elf_image.h"

#include <llvm/Object/ELF.h>

#include "reader/elf/unwind_tables.h"
#include "reader/files/loading.h"

namespace cxxtract::reader {
namespace {

namespace elf = llvm::ELF;
using File = llvm::object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

class Loader {
 public:
  Loader(const File& file, const Processor& processor, Image& image)
      : file_(file),
        processor_(processor),
        image_(image),
        layout_(image),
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
    for (const auto& [index, section] : llvm::enumerate(sections_)) {
      if ((section.sh_flags & (elf::SHF_ALLOC | elf::SHF_TLS)) != elf::SHF_ALLOC) {
        continue;
      }
      const std::uint64_t start =
          image_.isShared ? std::uint64_t{section.sh_addr} : layout_.place(section.sh_size);
      starts_[index] = start;
      const llvm::StringRef name = checked(file_.getSectionName(section));
      Segment segment{.isConstant = (section.sh_flags & elf::SHF_WRITE) == 0 ||
                                    name.starts_with(".got") || name.starts_with(".data.rel.ro"),
                      .hasNoPointers = (section.sh_flags & elf::SHF_WRITE) == 0,
                      .isCode = (section.sh_flags & elf::SHF_EXECINSTR) != 0};
      if (section.sh_type != elf::SHT_NOBITS) {
        segment.bytes = checked(file_.getSectionContents(section));
      }
      copies_[index] = addSegment(image_, start, section.sh_size, segment, !image_.isShared);
      if (name == ".eh_frame" && section.sh_size > 0) {
        frames_.push_back(start);
      }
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
      return displaced(definitionOf(index), addend);
    }
    return displaced(image_.import(checked(symbol.getName(names_))), addend);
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
      } else {
        relocateObject(copies_[table.sh_info], place, entry, kind);
      }
    }
  }

  void relocateObject(llvm::MutableArrayRef<std::uint8_t> bytes, Address place,
                      const File::Elf_Rela& entry, Relocation kind) {
    const auto target = [&](std::int64_t addend) {
      return targetOf(entry.getSymbol(false), addend);
    };
    switch (kind) {
      case Relocation::Distance:
        return patch(bytes, entry.r_offset, distanceTo(target(0), entry.r_addend, place));
      case Relocation::SlotDistance:
        return patch(bytes, entry.r_offset,
                     distanceTo(layout_.slotFor(target(0)), entry.r_addend, place));
      case Relocation::Reference:
        image_.references[place] = target(entry.r_addend);
        return;
      case Relocation::SlotReference:
        image_.references[place] = layout_.slotFor(target(entry.r_addend));
        return;
      case Relocation::UnknownReference:
        image_.references[place] = kUnknownAddress;
        return;
      default:
        return;
    }
  }

  const File& file_;
  const Processor& processor_;
  Image& image_;
  ObjectLayout layout_;
  llvm::ArrayRef<Section> sections_;
  std::vector<Address> starts_;
  std::vector<llvm::MutableArrayRef<std::uint8_t>> copies_;  // of an object file's sections
  std::vector<Address> frames_;
  llvm::ArrayRef<Symbol> symbols_;
  llvm::ArrayRef<File::Elf_Word> largeIndexes_;
  llvm::StringRef names_;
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
