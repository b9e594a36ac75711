// Reads DLLs, import libraries, static libraries and objects.
#include <llvm/ADT/STLExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/COFFImportFile.h>

#include "stubgen/platform/pe/coff_file.h"
#include "stubgen/platform/pe/pe_format.h"
#include "stubgen/platform/refusal.h"

namespace cxxtract {
namespace {

using llvm::object::COFFObjectFile;
using llvm::object::COFFSymbolRef;

bool isForX64(uint16_t machine) {
  return machine == llvm::COFF::IMAGE_FILE_MACHINE_AMD64 ||
         machine == llvm::COFF::IMAGE_FILE_MACHINE_UNKNOWN;
}

/// GCC keeps a thread-local variable behind a control block, which stubs ask for by its own name.
void addSymbol(Binary& binary, Binary::Symbol symbol) {
  if (llvm::StringRef variable = symbol.name; variable.consume_front("__emutls_v.")) {
    binary.symbols.push_back({.name = variable.str(), .dll = symbol.dll});
  }
  binary.symbols.push_back(std::move(symbol));
}

/// There is no section for them: GCC leaves its name among the constants, and Clang only in the
/// debug information.
void readProducers(Binary& binary, llvm::StringRef bytes) {
  constexpr size_t kLongestName = 80;
  for (const llvm::StringRef start : {"GCC: (", "clang version "}) {
    for (size_t at = bytes.find(start); at != llvm::StringRef::npos;
         at = bytes.find(start, at + 1)) {
      const std::string name = bytes.substr(at, kLongestName).split('\0').first.str() + '\0';
      binary.producers += llvm::StringRef(binary.producers).contains(name) ? "" : name;
    }
  }
}

void readDll(Binary& binary, const COFFObjectFile& file) {
  binary.kind = Binary::Kind::Shared;
  binary.soname = llvm::StringRef(binary.path.filename().native()).lower();
  // MinGW's start-up code has this message, whichever compiler it is used with.
  binary.isMicrosofts =
      !file.getData().contains("Mingw-w64 runtime failure") && !file.getData().contains("GCC: (");
  for (DllExport& symbol : exportsOf(binary, file)) {
    addSymbol(binary, {.name = std::move(symbol.name), .dll = binary.soname});
  }
  for (const auto& [dll, names] : importsOf(binary, file)) {
    binary.needed.push_back(dll);
  }
}

/// Gathers the members of an archive, or one object.
class ObjectReader {
 public:
  explicit ObjectReader(Binary& binary) : binary_(binary) {}

  /// Returns whether it is for the target.
  bool add(llvm::MemoryBufferRef bytes) {
    const llvm::file_magic magic = llvm::identify_magic(bytes.getBuffer());
    if (magic == llvm::file_magic::bitcode || magic == llvm::file_magic::coff_cl_gl_object) {
      refuse(binary_, "it holds no machine code, since it was built with -flto or /GL");
    }
    if (magic == llvm::file_magic::coff_import_library) {
      return addShortImport(bytes);
    }
    if (magic != llvm::file_magic::coff_object) {
      return magic == llvm::file_magic::unknown || magic == llvm::file_magic::windows_resource;
    }
    const auto file = orRefuse(binary_, COFFObjectFile::create(bytes));
    addObject(*file);
    return isForX64(file->getMachine());
  }

  /// In GNU's import libraries, each symbol's member names a head, which names a tail, which has
  /// the name of the DLL.
  void finish() {
    for (auto& [symbol, head] : imports_) {
      symbol.dll = head.empty() ? symbol.dll : dllOfTail_[tailOfHead_[head]];
      if (!symbol.dll.empty() && !llvm::is_contained(binary_.needed, symbol.dll)) {
        binary_.needed.push_back(symbol.dll);
      }
      addSymbol(binary_, {.name = kImportPrefix.str() + symbol.name});
      addSymbol(binary_, std::move(symbol));
    }
    binary_.soname = binary_.needed.empty() ? "" : binary_.needed.front();
  }

 private:
  struct Member {
    std::vector<std::string> defined;
    std::vector<std::string> undefined;
    std::map<llvm::StringRef, llvm::StringRef> importSections;
  };

  /// As Microsoft's tools and LLVM's write it: a header, the symbol and the DLL.
  bool addShortImport(llvm::MemoryBufferRef bytes) {
    const llvm::StringRef names =
        bytes.getBuffer().substr(sizeof(llvm::object::coff_import_header));
    if (!names.ends_with(llvm::StringRef("\0", 1))) {
      refuse(binary_, "one of its imports is damaged");
    }
    const llvm::object::COFFImportFile file(bytes);
    const auto [name, rest] = names.split('\0');
    const llvm::StringRef exported = file.getExportName();
    addImport(name,
              exported.empty() ? ordinal(file.getCOFFImportHeader()->OrdinalHint) : exported.str(),
              "")
        .dll = rest.split('\0').first.lower();
    return isForX64(file.getMachine());
  }

  static std::string ordinal(uint16_t number) { return "#" + std::to_string(number); }

  Binary::Symbol& addImport(llvm::StringRef name, const std::string& exportedAs,
                            const std::string& head) {
    imports_.emplace_back(
        Binary::Symbol{.name = name.str(), .exportedAs = exportedAs == name ? "" : exportedAs},
        head);
    return imports_.back().first;
  }

  void addObject(const COFFObjectFile& file) {
    Member member = readMember(file);
    if (member.importSections.empty()) {
      readProducers(binary_, file.getData());
      for (std::string& name : member.defined) {
        addSymbol(binary_, {.name = std::move(name)});
      }
      return;
    }
    const std::string next = member.undefined.empty() ? "" : member.undefined.front();
    for (llvm::StringRef name : member.defined) {
      if (name.consume_front(kImportPrefix)) {
        addImport(name, exportedNameIn(member), next);
      } else if (member.importSections.contains(".idata$2")) {
        tailOfHead_[name.str()] = next;
      } else if (next.empty()) {
        dllOfTail_[name.str()] = member.importSections[".idata$7"].split('\0').first.lower();
      }
    }
  }

  static std::string exportedNameIn(Member& member) {
    const llvm::StringRef slot = member.importSections[".idata$5"];
    if (slot.size() == sizeof(uint64_t) && slot.back() != 0) {
      return ordinal(llvm::support::endian::read16le(slot.data()));
    }
    return member.importSections[".idata$6"].substr(sizeof(uint16_t)).split('\0').first.str();
  }

  Member readMember(const COFFObjectFile& file) {
    Member member;
    for (const llvm::object::SectionRef section : file.sections()) {
      if (const llvm::StringRef name = orRefuse(binary_, section.getName());
          name.starts_with(".idata$")) {
        member.importSections[name] = orRefuse(binary_, section.getContents());
      } else if (name == ".drectve") {
        binary_.isMicrosofts |= orRefuse(binary_, section.getContents()).contains("/DEFAULTLIB:");
      }
    }
    for (const llvm::object::SymbolRef reference : file.symbols()) {
      const COFFSymbolRef symbol = file.getCOFFSymbol(reference);
      if (symbol.isExternal() || symbol.isWeakExternal()) {
        (isDefined(file, symbol) ? member.defined : member.undefined)
            .push_back(orRefuse(binary_, file.getSymbolName(symbol)).str());
      }
    }
    return member;
  }

  /// The index of an archive leaves out GCC's weak definitions, so the linker cannot find them.
  bool isDefined(const COFFObjectFile& file, COFFSymbolRef symbol) {
    const llvm::object::coff_aux_weak_external* weak = symbol.getWeakExternal();
    if (weak == nullptr) {
      return !symbol.isUndefined();
    }
    const COFFSymbolRef fallback = orRefuse(binary_, file.getSymbol(weak->TagIndex));
    return !fallback.isAbsolute() &&
           (binary_.kind == Binary::Kind::Object ||
            weak->Characteristics == llvm::COFF::IMAGE_WEAK_EXTERN_SEARCH_ALIAS);
  }

  Binary& binary_;
  std::vector<std::pair<Binary::Symbol, std::string>> imports_;  // each with its head, if any
  std::map<std::string, std::string> tailOfHead_;
  std::map<std::string, std::string> dllOfTail_;
};

bool readArchive(Binary& binary, llvm::MemoryBufferRef bytes) {
  binary.kind = Binary::Kind::Archive;
  const auto archive = orRefuse(binary, llvm::object::Archive::create(bytes));
  std::vector<llvm::object::Archive::Child> members;
  llvm::Error error = llvm::Error::success();
  for (const auto& member : archive->children(error)) {
    members.push_back(member);
  }
  if (error) {
    refuse(binary, llvm::toString(std::move(error)));
  }
  ObjectReader reader(binary);
  const bool isForTarget = llvm::all_of(members, [&](const auto& member) {
    return reader.add(orRefuse(binary, member.getMemoryBufferRef()));
  });
  reader.finish();
  return isForTarget;
}

/// Returns whether it is for the target.
bool readFileOfAnyKind(Binary& binary, llvm::MemoryBufferRef bytes) {
  switch (llvm::identify_magic(bytes.getBuffer())) {
    case llvm::file_magic::unknown:
      refuse(binary, "it is not a library");
    case llvm::file_magic::archive:
      return readArchive(binary, bytes);
    case llvm::file_magic::pecoff_executable: {
      const auto file = orRefuse(binary, COFFObjectFile::create(bytes));
      if (!isForX64(file->getMachine()) || file->getPE32PlusHeader() == nullptr) {
        return false;
      }
      readDll(binary, *file);
      readProducers(binary, bytes.getBuffer());
      return true;
    }
    default:
      return ObjectReader(binary).add(bytes);
  }
}

}  // namespace

std::optional<Binary> PeFormat::read(const std::filesystem::path& path) const {
  Binary binary;
  binary.path = std::filesystem::absolute(path);
  const auto buffer =
      orRefuse(binary, llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path.native())));
  return readFileOfAnyKind(binary, *buffer) ? std::optional(std::move(binary)) : std::nullopt;
}

}  // namespace cxxtract
