// Reads shared libraries, archives, objects and linker scripts.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/TargetParser/Triple.h>

#include <regex>

#include "stubgen/platform/elf/elf_format.h"
#include "stubgen/platform/refusal.h"

namespace cxxtract {
namespace {

using Elf = llvm::object::ELF64LEObjectFile;

void addSymbol(Binary& binary, const llvm::object::ELFSymbolRef& symbol) {
  using Flags = llvm::object::SymbolRef;
  const uint32_t flags = orRefuse(binary, symbol.getFlags());
  if ((flags & Flags::SF_Global) == 0) {
    return;
  }
  const llvm::StringRef name = orRefuse(binary, symbol.getName());
  if ((flags & Flags::SF_Undefined) == 0) {
    binary.symbols.push_back({name.str(), (flags & Flags::SF_Hidden) != 0});
    return;
  }
  binary.opensLibraries |= name == "dlopen";
  if (binary.kind == Binary::Kind::Shared) {
    binary.imports.push_back(name.str());
  }
}

void readDynamicSymbols(Binary& binary, const Elf& elf) {
  const auto versions = orRefuse(binary, elf.readDynsymVersions());
  size_t index = 0;
  for (const llvm::object::ELFSymbolRef symbol : elf.getDynamicSymbolIterators()) {
    // New code cannot link to a version that is kept only for old programs.
    if (index >= versions.size() || versions[index].Name.empty() || versions[index].IsVerDef ||
        (orRefuse(binary, symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) != 0) {
      addSymbol(binary, symbol);
    }
    ++index;
  }
}

void addRunPaths(Binary& binary, llvm::StringRef list) {
  for (llvm::StringRef folder : llvm::split(list, ':')) {
    const bool isRelative = folder.consume_front("$ORIGIN") || folder.consume_front("${ORIGIN}");
    binary.runPaths.emplace_back((isRelative ? binary.path.parent_path().native() : "") +
                                 folder.str());
  }
}

void readDynamicSection(Binary& binary, const Elf& elf) {
  const auto& file = elf.getELFFile();
  for (const auto& section : orRefuse(binary, file.sections())) {
    if (section.sh_type != llvm::ELF::SHT_DYNAMIC) {
      continue;
    }
    const llvm::StringRef strings = orRefuse(binary, file.getLinkAsStrtab(section));
    for (const auto& entry : orRefuse(binary, file.dynamicEntries())) {
      const auto text = [&] { return strings.substr(entry.getVal()).split('\0').first; };
      if (entry.getTag() == llvm::ELF::DT_NEEDED) {
        binary.needed.push_back(text().str());
      } else if (entry.getTag() == llvm::ELF::DT_SONAME) {
        binary.soname = text().str();
      } else if (entry.getTag() == llvm::ELF::DT_RUNPATH || entry.getTag() == llvm::ELF::DT_RPATH) {
        addRunPaths(binary, text());
      }
    }
  }
}

void readProducers(Binary& binary, const Elf& elf) {
  for (const llvm::object::SectionRef section : elf.sections()) {
    if (orRefuse(binary, section.getName()) == ".comment") {
      binary.producers += orRefuse(binary, section.getContents());
    }
  }
}

/// Returns whether the file is for the target.
bool readElf(Binary& binary, const llvm::object::Binary& file, const Target& target) {
  const auto* elf = llvm::dyn_cast<Elf>(&file);
  if (elf == nullptr || elf->getArch() != llvm::Triple(target.triple).getArch()) {
    return false;
  }
  readProducers(binary, *elf);
  if (elf->isRelocatableObject()) {
    for (const llvm::object::ELFSymbolRef symbol : elf->symbols()) {
      addSymbol(binary, symbol);
    }
  } else {
    binary.kind = Binary::Kind::Shared;
    readDynamicSymbols(binary, *elf);
    readDynamicSection(binary, *elf);
  }
  return true;
}

bool readArchive(Binary& binary, const llvm::object::Archive& archive, const Target& target) {
  binary.kind = Binary::Kind::Archive;
  std::vector<llvm::object::Archive::Child> members;
  llvm::Error error = llvm::Error::success();
  for (const auto& member : archive.children(error)) {
    members.push_back(member);
  }
  if (error) {
    refuse(binary, llvm::toString(std::move(error)));
  }
  return llvm::all_of(members, [&](const auto& member) {
    const llvm::MemoryBufferRef bytes = orRefuse(binary, member.getMemoryBufferRef());
    const llvm::file_magic magic = llvm::identify_magic(bytes.getBuffer());
    if (magic == llvm::file_magic::bitcode) {
      refuse(binary, "it holds no machine code, since it was built with -flto");
    }
    return magic == llvm::file_magic::unknown ||
           readElf(binary, *orRefuse(binary, llvm::object::createBinary(bytes)), target);
  });
}

/// Such as libc.so: `GROUP ( libc.so.6 libc_nonshared.a AS_NEEDED ( ld-linux.so ) )`.
void readScript(Binary& binary, llvm::StringRef text) {
  static const std::regex kIgnored(R"(/\*[^]*?\*/|(OUTPUT_FORMAT|SEARCH_DIR)\s*\([^)]*\))");
  constexpr size_t kLongestScript = 8192;
  binary.kind = Binary::Kind::Script;
  const std::string script =
      std::regex_replace(text.take_front(kLongestScript).str(), kIgnored, " ");
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(script, words, " \t\r\n(),;\"");
  if (words.empty() || (words[0] != "GROUP" && words[0] != "INPUT")) {
    refuse(binary, "it is not a library");
  }
  for (const llvm::StringRef word : words) {
    if (word != "GROUP" && word != "INPUT" && word != "AS_NEEDED") {
      binary.needed.push_back(word.str());
    }
  }
}

}  // namespace

std::optional<Binary> ElfFormat::read(const std::filesystem::path& path) const {
  Binary binary;
  binary.path = std::filesystem::absolute(path);
  const auto buffer =
      orRefuse(binary, llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path.native())));
  if (llvm::identify_magic(buffer->getBuffer()) == llvm::file_magic::unknown) {
    readScript(binary, buffer->getBuffer());
    return binary;
  }
  const auto file = orRefuse(binary, llvm::object::createBinary(*buffer));
  const auto* archive = llvm::dyn_cast<llvm::object::Archive>(file.get());
  if (archive != nullptr ? readArchive(binary, *archive, options_.target)
                         : readElf(binary, *file, options_.target)) {
    return binary;
  }
  return std::nullopt;
}

}  // namespace cxxtract
