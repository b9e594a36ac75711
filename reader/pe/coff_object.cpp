#include "reader/pe/function_table.h"
#include "reader/pe/loaders.h"
#include "reader/pe/records.h"

namespace cxxtract::reader {
namespace {

namespace coff = llvm::COFF;
namespace object = llvm::object;
using Symbol = object::COFFSymbolRef;

class ObjectLoader {
 public:
  ObjectLoader(const object::COFFObjectFile& file, Image& image)
      : file_(file), image_(image), layout_(image) {}

  void load() {
    std::vector<Extent> functionTables;
    for (const object::SectionRef& reference : file_.sections()) {
      const Section& section = sections_.emplace_back(place(*file_.getCOFFSection(reference)));
      if (checked(reference.getName()).starts_with(".pdata")) {
        functionTables.push_back(
            {section.start, static_cast<Address>(section.start + section.bytes.size())});
      }
    }
    readSymbols();
    for (const Section& section : sections_) {
      if (section.start != kUnknownAddress) {
        relocate(section);
      }
    }
    image_.unwinding = readFunctionTables(image_, functionTables);
  }

 private:
  struct Section {
    const object::coff_section* header = nullptr;
    Address start = kUnknownAddress;
    llvm::MutableArrayRef<std::uint8_t> bytes;
  };

  Section place(const object::coff_section& header) {
    if ((header.Characteristics & (coff::IMAGE_SCN_MEM_DISCARDABLE | coff::IMAGE_SCN_LNK_REMOVE)) !=
        0) {
      return {&header};
    }
    const std::uint64_t start = layout_.place(header.SizeOfRawData);
    Segment segment = segmentOf(file_, header);
    segment.hasNoPointers |= segment.isConstant && header.NumberOfRelocations == 0;
    return {&header, static_cast<Address>(start),
            addSegment(image_, start, header.SizeOfRawData, segment, true)};
  }

  [[nodiscard]] const Section* sectionOf(Symbol symbol) const {
    const std::int32_t number = symbol.getSectionNumber();
    return number > 0 && number <= std::ssize(sections_) ? &sections_[number - 1] : nullptr;
  }

  [[nodiscard]] Address definitionOf(Symbol symbol) const {
    const Section* section = sectionOf(symbol);
    return section == nullptr ? kUnknownAddress : displaced(section->start, symbol.getValue());
  }

  /// Whether another file's definition may take its place.
  [[nodiscard]] bool isReplaceable(Symbol symbol) const {
    const Section* section = sectionOf(symbol);
    return section == nullptr ||
           (section->header->Characteristics & coff::IMAGE_SCN_LNK_COMDAT) != 0;
  }

  void readSymbols() {
    for (std::uint32_t index = 0; index < file_.getNumberOfSymbols();) {
      const Symbol symbol = checked(file_.getSymbol(index));
      Symbol definition = symbol;
      if (symbol.isWeakExternal() && symbol.getNumberOfAuxSymbols() > 0 &&
          index + 1 < file_.getNumberOfSymbols()) {
        definition = checked(file_.getSymbol(symbol.getWeakExternal()->TagIndex));
      }
      if ((symbol.isExternal() || symbol.isWeakExternal()) && sectionOf(definition) != nullptr) {
        image_.exports[checked(file_.getSymbolName(symbol))] = {definitionOf(definition),
                                                                isReplaceable(symbol)};
      }
      index += 1 + symbol.getNumberOfAuxSymbols();
    }
  }

  Address targetOf(Symbol symbol) {
    if (!(symbol.isExternal() || symbol.isWeakExternal()) || !isReplaceable(symbol)) {
      return definitionOf(symbol);
    }
    llvm::StringRef name = checked(file_.getSymbolName(symbol));
    return name.consume_front(kImportSlotPrefix) ? layout_.slotFor(image_.import(name))
                                                 : image_.import(name);
  }

  void relocate(const Section& section) {
    const llvm::ArrayRef<object::coff_relocation> entries = file_.getRelocations(section.header);
    if (entries.data() == nullptr && section.header->NumberOfRelocations != 0) {
      throw Damaged();
    }
    for (const object::coff_relocation& entry : entries) {
      const Symbol symbol = checked(file_.getSymbol(entry.SymbolTableIndex));
      const Address place = section.start + entry.VirtualAddress;
      const std::int64_t addend = recordAt<llvm::support::little32_t>(image_, place);
      if (entry.Type == coff::IMAGE_REL_AMD64_ADDR64) {
        image_.pointers[place] = displaced(targetOf(symbol), addend);
      } else if (entry.Type == coff::IMAGE_REL_AMD64_ADDR32NB) {
        patch(section.bytes, entry.VirtualAddress, displaced(definitionOf(symbol), addend));
      } else if (entry.Type >= coff::IMAGE_REL_AMD64_REL32 &&
                 entry.Type <= coff::IMAGE_REL_AMD64_REL32_5) {
        // It counts from the end of the instruction.
        const std::int64_t rest = 4 + entry.Type - coff::IMAGE_REL_AMD64_REL32;
        patch(section.bytes, entry.VirtualAddress,
              distanceTo(targetOf(symbol), addend - rest, place));
      }
    }
  }

  const object::COFFObjectFile& file_;
  Image& image_;
  ObjectLayout layout_;
  std::vector<Section> sections_;
};

}  // namespace

void loadCoffObject(const object::COFFObjectFile& file, Image& image) {
  ObjectLoader(file, image).load();
}

}  // namespace cxxtract::reader
