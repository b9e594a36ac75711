// Writes the record that the support code's elf_reliance.cpp checks. Its lines are:
//
//   FINGERPRINT imports PACKAGE...
//   symbol NAME VERSION         the version that the binder is to call
//   library IDENTITY NAME       what follows is of this library; what came before, of the system's
//   read                        contracts were read from its code
//   object SIZE NAME VERSION    a variable or a vtable
//   method SLOT HASH            that vtable has the function whose name has this hash
//   offset SLOT NUMBER          or this distance from a base to its object
#include <fmt/format.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/Endian.h>

#include <unordered_map>

#include "stubgen/platform/elf/elf_format.h"
#include "stubgen/platform/refusal.h"
#include "stubgen/support/cxxtract/platform/linux/elf_identity.h"

namespace cxxtract {
namespace {

using Elf = llvm::object::ELF64LEFile;
constexpr uint64_t kWord = 8;

class SharedLibrary {
 public:
  explicit SharedLibrary(const Binary& binary)
      : binary_(binary),
        buffer_(orRefuse(
            binary, llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(binary.path.native())))),
        object_(orRefuse(binary, llvm::object::ELF64LEObjectFile::create(*buffer_))) {}

  [[nodiscard]] std::string identity() const {
    platform::FixedSegments fixed;
    for (const auto& segment : orRefuse(binary_, file().program_headers())) {
      const std::string_view bytes =
          buffer_->getBuffer().substr(segment.p_offset, segment.p_filesz);
      if (segment.p_type == llvm::ELF::PT_NOTE) {
        fixed.notes.push_back({bytes, segment.p_align});
      } else if (segment.p_type == llvm::ELF::PT_LOAD &&
                 (segment.p_flags & (llvm::ELF::PF_R | llvm::ELF::PF_W)) == llvm::ELF::PF_R) {
        fixed.readOnly.push_back(bytes);
      }
    }
    return fixed.identity();
  }

  /// The lines for those of the symbols and objects that it defines, which it takes out of `left`.
  std::string describe(Reliance& left) {
    const auto versions = orRefuse(binary_, object_.readDynsymVersions());
    std::string lines;
    size_t index = 0;
    for (const llvm::object::ELFSymbolRef reference : object_.getDynamicSymbolIterators()) {
      const auto version = index < versions.size() ? versions[index] : llvm::object::VersionEntry{};
      ++index;
      const auto& symbol = *orRefuse(binary_, object_.getSymbol(reference.getRawDataRefImpl()));
      const std::string name = orRefuse(binary_, reference.getName()).str();
      if (symbol.isUndefined() || (!version.Name.empty() && !version.IsVerDef) ||
          name.find_first_of(" \n") != std::string::npos) {
        continue;
      }
      if (left.symbols.erase(name) != 0 && !version.Name.empty()) {
        lines += fmt::format("symbol {} {}\n", name, version.Name);
      }
      if (left.objects.erase(name) != 0) {
        lines += fmt::format("object {} {} {}\n", uint64_t{symbol.st_size}, name, version.Name);
        lines += name.starts_with("_ZTV") ? describeVtable(symbol) : "";
      }
    }
    return lines;
  }

 private:
  [[nodiscard]] const Elf& file() const { return object_.getELFFile(); }

  std::string describeVtable(const Elf::Elf_Sym& vtable) {
    if (!isIndexed_) {
      indexFunctions();
      indexRelocations();
      isIndexed_ = true;
    }
    const uint8_t* words = orRefuse(binary_, file().toMappedAddr(vtable.st_value));
    const uint64_t size = std::min<uint64_t>(vtable.st_size, file().end() - words);
    std::string lines;
    for (uint64_t slot = 0; slot < size / kWord; ++slot) {
      const auto relocated = relocated_.find(vtable.st_value + slot * kWord);
      // A packed relocation leaves its address in the slot.
      const auto number =
          static_cast<int64_t>(llvm::support::endian::read64le(words + slot * kWord));
      const llvm::StringRef method =
          relocated != relocated_.end() ? relocated->second : functionAt(number);
      if (!method.empty()) {
        lines += fmt::format("method {} {}\n", slot, platform::hashOfSymbol(method));
      } else if (relocated == relocated_.end() && number < 0) {
        lines += fmt::format("offset {} {}\n", slot, number);
      }
    }
    return lines;
  }

  /// Empty unless exactly one name has that address.
  [[nodiscard]] llvm::StringRef functionAt(uint64_t address) const {
    const auto found = functions_.find(address);
    return found == functions_.end() ? "" : found->second;
  }

  void indexFunctions() {
    for (const llvm::object::ELFSymbolRef symbol : object_.getDynamicSymbolIterators()) {
      const uint64_t address = orRefuse(binary_, symbol.getValue());
      if (symbol.getELFType() == llvm::ELF::STT_FUNC && address != 0) {
        const auto [entry, isNew] =
            functions_.emplace(address, orRefuse(binary_, symbol.getName()));
        entry->second = isNew ? entry->second : "";
      }
    }
  }

  void indexRelocations() {
    for (const auto& section : orRefuse(binary_, file().sections())) {
      if (section.sh_type != llvm::ELF::SHT_RELA ||
          (section.sh_flags & llvm::ELF::SHF_ALLOC) == 0) {
        continue;
      }
      const auto* symbols = orRefuse(binary_, file().getSection(section.sh_link));
      const llvm::StringRef names = orRefuse(binary_, file().getStringTableForSymtab(*symbols));
      for (const auto& relocation : orRefuse(binary_, file().relas(section))) {
        const auto* symbol = orRefuse(binary_, file().getRelocationSymbol(relocation, symbols));
        const llvm::StringRef name = symbol == nullptr ? functionAt(relocation.r_addend)
                                                       : orRefuse(binary_, symbol->getName(names));
        // Type information is no method, and __cxa_pure_virtual stands for any.
        const bool isMethod = name.starts_with("_Z") && !name.starts_with("_ZTI");
        relocated_.emplace(relocation.r_offset, isMethod ? name : "");
      }
    }
  }

  const Binary& binary_;
  std::unique_ptr<llvm::MemoryBuffer> buffer_;
  llvm::object::ELF64LEObjectFile object_;
  bool isIndexed_ = false;
  std::unordered_map<uint64_t, llvm::StringRef> functions_;
  std::unordered_map<uint64_t, llvm::StringRef> relocated_;  // the method that a word gets, if any
};

}  // namespace

std::string ElfFormat::printReliance(Reliance reliance, const std::string& fingerprint,
                                     const std::vector<Library>& libraries) const {
  std::string heading = fingerprint + " imports";
  for (const std::string& package : reliance.imports) {
    heading += " " + package;
  }
  heading += "\n";
  std::string sections;
  for (const Library& library : libraries) {
    const Binary& binary = library.binary;
    if (binary.kind != Binary::Kind::Shared) {
      continue;
    }
    SharedLibrary shared(binary);
    if (library.origin == Library::Origin::Toolchain || isInEveryProcess(binary.loadedName())) {
      Reliance versions{.symbols = std::move(reliance.symbols)};
      heading += versions.symbols.empty() ? "" : shared.describe(versions);
      reliance.symbols = std::move(versions.symbols);
      continue;
    }
    const size_t symbolsLeft = reliance.symbols.size();
    const std::string lines = shared.describe(reliance);
    const bool isCalled = library.origin == Library::Origin::User ||
                          reliance.symbols.size() != symbolsLeft || !lines.empty();
    sections += fmt::format("library {} {}\n{}{}", shared.identity(), binary.loadedName(),
                            isCalled && reliance.isCodeRead ? "read\n" : "", lines);
  }
  return heading + sections;
}

}  // namespace cxxtract
