// Writes the record of the DLLs that a binding loads and relies on. Its lines are:
//
//   FINGERPRINT imports PACKAGE...
//   library IDENTITY NAME    what follows is of this DLL, which comes after those that it needs.
//                            Its identity is "-" if only its import library was at hand.
//   path FILE                where it was, unless it is bundled
//   read                     contracts were read from its code
//   object SIZE NAME         a vtable, whose first SIZE bytes were seen
//   method SLOT HASH         that vtable has the function whose name has this hash
//   offset SLOT NUMBER       or this distance from a base to its object
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "stubgen/platform/pe/coff_file.h"
#include "stubgen/platform/pe/dlls.h"
#include "stubgen/platform/pe/pe_format.h"
#include "stubgen/support/cxxtract/platform/windows/pe_identity.h"

namespace cxxtract {
namespace {

constexpr size_t kWord = 8;

class Vtables {
 public:
  Vtables(const Binary& dll, const llvm::object::COFFObjectFile& file)
      : file_(file), exports_(exportsOf(dll, file)) {
    for (const DllExport& symbol : exports_) {
      const auto [entry, isNew] = names_.emplace(symbol.address, symbol.name);
      entry->second = isNew ? entry->second : "";
    }
  }

  /// The lines for those of the objects that are its vtables, which it takes out of `left`.
  std::string describe(std::set<std::string>& left) const {
    std::string lines;
    for (const DllExport& symbol : exports_) {
      if (symbol.name.starts_with("_ZTV") && left.erase(symbol.name) != 0) {
        lines += describe(symbol);
      }
    }
    return lines;
  }

 private:
  /// An export has no size. A vtable is taken to end at the next one, or at the first word that
  /// is neither an address in the DLL nor a small distance.
  [[nodiscard]] std::string describe(const DllExport& vtable) const {
    constexpr int64_t kFarthestBase = 1 << 20;
    llvm::StringRef bytes = bytesAt(file_, vtable.address);
    if (const auto next = names_.upper_bound(vtable.address); next != names_.end()) {
      bytes = bytes.take_front(next->first - vtable.address);
    }
    std::string lines;
    size_t size = 0;
    for (size_t slot = 0; slot < bytes.size() / kWord; ++slot) {
      const uint64_t word = llvm::support::endian::read64le(bytes.data() + slot * kWord);
      const uint64_t address = word - file_.getImageBase();
      const auto number = static_cast<int64_t>(word);
      if (address >= file_.getPE32PlusHeader()->SizeOfImage &&
          (number < -kFarthestBase || number > kFarthestBase)) {
        break;
      }
      const auto found = names_.find(address);
      const llvm::StringRef name = found == names_.end() ? "" : found->second;
      if (name.starts_with("_Z") && !name.starts_with("_ZTI")) {
        lines += fmt::format("method {} {}\n", slot, platform::hashOfExport(name));
        size = (slot + 1) * kWord;
      } else if (number < 0) {
        lines += fmt::format("offset {} {}\n", slot, number);
        size = (slot + 1) * kWord;
      }
    }
    return size == 0 ? "" : fmt::format("object {} {}\n{}", size, vtable.name, lines);
  }

  const llvm::object::COFFObjectFile& file_;
  std::vector<DllExport> exports_;
  std::map<uint64_t, llvm::StringRef> names_;  // empty where several have one address
};

}  // namespace

std::string PeFormat::printReliance(Reliance reliance, const std::string& fingerprint,
                                    const std::vector<Library>& libraries) const {
  std::string text = fingerprint + " imports";
  for (const std::string& package : reliance.imports) {
    text += " " + package;
  }
  text += "\n";
  for (const NeededDll& dll : dllsInLoadOrder(libraries, nullptr)) {
    if (isInEveryProcess(dll.name)) {
      continue;
    }
    if (dll.library == nullptr) {
      // What another DLL needs, Windows finds for it.
      text += dll.neededBy->kind == Binary::Kind::Shared ? "" : "library - " + dll.name + "\n";
      continue;
    }
    const Binary& binary = dll.library->binary;
    const CoffFile file = openDll(binary);
    text += fmt::format("library {} {}\n", platform::identityOfDll(file.getBinary()->getData()),
                        binary.path.filename().native());
    if (!options_.bundle && !llvm::StringRef(binary.path.native()).contains('\n')) {
      text += fmt::format("path {}\n", binary.path.lexically_normal().native());
    }
    const std::string vtables = Vtables(binary, *file.getBinary()).describe(reliance.objects);
    const bool isCalled = dll.library->origin == Library::Origin::User || !vtables.empty() ||
                          llvm::any_of(binary.symbols, [&](const Binary::Symbol& symbol) {
                            return reliance.symbols.contains(symbol.name);
                          });
    text += (isCalled && reliance.isCodeRead ? "read\n" : "") + vtables;
  }
  return text;
}

}  // namespace cxxtract
