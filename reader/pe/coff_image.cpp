#include "reader/pe/coff_image.h"

#include <llvm/BinaryFormat/Magic.h>

#include "reader/files/loading.h"
#include "reader/pe/loaders.h"

namespace cxxtract::reader {
namespace {

namespace coff = llvm::COFF;
using llvm::object::COFFObjectFile;

std::unique_ptr<COFFObjectFile> open(llvm::StringRef bytes) {
  const llvm::file_magic kind = llvm::identify_magic(bytes);
  if (kind != llvm::file_magic::coff_object && kind != llvm::file_magic::pecoff_executable) {
    throw Damaged();
  }
  return checked(COFFObjectFile::create({bytes, ""}));
}

}  // namespace

Segment segmentOf(const COFFObjectFile& file, const llvm::object::coff_section& section) {
  // Constants lie among vtables and tables of addresses, so only code is known to have no pointers.
  const bool isCode = (section.Characteristics & coff::IMAGE_SCN_MEM_EXECUTE) != 0;
  const bool isConstant = (section.Characteristics & coff::IMAGE_SCN_MEM_WRITE) == 0 ||
                          llvm::StringRef(section.Name, coff::NameSize).starts_with(".idata");
  Segment segment{.isConstant = isConstant, .hasNoPointers = isCode, .isCode = isCode};
  if (llvm::errorToBool(file.getSectionContents(&section, segment.bytes))) {
    throw Damaged();
  }
  return segment;
}

std::unique_ptr<Image> loadCoff(llvm::StringRef bytes, llvm::StringRef fileName,
                                const Processor& processor) try {
  const std::unique_ptr<COFFObjectFile> file = open(bytes);
  if (file->getMachine() != processor.coffMachine) {
    return nullptr;
  }
  auto image = std::make_unique<Image>();
  image->isShared = file->getDOSHeader() != nullptr;
  if (image->isShared) {
    image->fileName = fileName.lower();
    loadDll(*file, *image);
  } else {
    loadCoffObject(*file, *image);
  }
  image->lifter = processor.makeLifter(*image);
  return image;
} catch (const Damaged&) {
  return nullptr;
}

std::optional<std::string> importedSymbolOf(llvm::StringRef bytes) try {
  if (llvm::identify_magic(bytes) == llvm::file_magic::coff_import_library) {
    return bytes.substr(sizeof(llvm::object::coff_import_header)).split('\0').first.str();
  }
  // GNU's tools write a small object file for each symbol.
  const std::unique_ptr<COFFObjectFile> file = open(bytes);
  if (llvm::none_of(file->sections(), [](const llvm::object::SectionRef& section) {
        return checked(section.getName()).starts_with(".idata$");
      })) {
    return std::nullopt;
  }
  for (std::uint32_t index = 0; index < file->getNumberOfSymbols();) {
    const llvm::object::COFFSymbolRef symbol = checked(file->getSymbol(index));
    if (llvm::StringRef name = checked(file->getSymbolName(symbol));
        name.consume_front(kImportSlotPrefix)) {
      return name.str();
    }
    index += 1 + symbol.getNumberOfAuxSymbols();
  }
  return "";
} catch (const Damaged&) {
  return std::nullopt;
}

}  // namespace cxxtract::reader
