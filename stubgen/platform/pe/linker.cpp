// Links a stub DLL.
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/COFFImportFile.h>

#include <unordered_set>

#include "compiler/llvm_files.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/host/llvm_tools.h"
#include "stubgen/platform/pe/coff_file.h"
#include "stubgen/platform/pe/dlls.h"
#include "stubgen/platform/pe/pe_format.h"
#include "stubgen/platform/refusal.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

/// The linker would import from the name that the DLL was built with, so one that has been renamed
/// gets an import library.
void followRenaming(Binary& dll, const fs::path& importLibrary) {
  const CoffFile file = openDll(dll);
  if (dll.symbols.empty() || builtNameOf(*file.getBinary()) == dll.soname) {
    return;
  }
  std::vector<llvm::object::COFFShortExport> exports;
  for (const DllExport& symbol : exportsOf(dll, *file.getBinary())) {
    const bool isCode = llvm::any_of(file.getBinary()->sections(), [&](const auto& section) {
      const auto& header = *file.getBinary()->getCOFFSection(section);
      return section.isText() && symbol.address - header.VirtualAddress < header.VirtualSize;
    });
    exports.push_back({.Name = symbol.name, .Data = !isCode});
  }
  const OutputAlias alias(importLibrary);
  if (llvm::Error error = llvm::object::writeImportLibrary(
          dll.soname, alias.path(), exports, llvm::COFF::IMAGE_FILE_MACHINE_AMD64, true)) {
    refuse(dll, llvm::toString(std::move(error)));
  }
  dll.path = importLibrary;
}

/// Windows would refuse to load it, and name neither the symbol nor the DLL.
void checkImports(const Binary& user, const std::vector<Library>& libraries) {
  for (const auto& [name, symbols] : importsOf(user, *openDll(user).getBinary())) {
    const Library* dll = findDll(libraries, name);
    if (dll == nullptr) {
      continue;
    }
    std::unordered_set<std::string_view> exported;
    for (const Binary::Symbol& symbol : dll->binary.symbols) {
      exported.insert(symbol.name);
    }
    for (const std::string& symbol : symbols) {
      if (!exported.contains(symbol)) {
        throw UserError(fmt::format(
            "{} needs `{}`, which {} does not export. Put the version of that DLL that it was "
            "built with beside it, or name that version's folder with -L.",
            user.path.filename().native(), llvm::demangle(symbol), dll->binary.path.native()));
      }
    }
  }
}

std::string explainFailure(llvm::StringRef output) {
  const char* cause = "the stub library does not link. Check the libraries and the linker's flags.";
  if (output.contains("undefined symbol")) {
    cause =
        "a source file or static library needs a symbol that nothing defines. Add the library or "
        "file that defines it, with -l or --source.";
  } else if (output.contains("duplicate symbol")) {
    cause = "two source files or static libraries define the same symbol. Leave one of them out.";
  } else if (output.contains("exceeds maximum allowable size") || output.contains("larger than")) {
    cause =
        "the headers or sources define over 2 GB of variables. Leave the largest out with "
        "--exclude.";
  }
  return fmt::format("{}\n{}", cause, output.rsplit("clang++: error").first.rtrim().str());
}

}  // namespace

std::vector<std::string> PeFormat::linkArguments(const std::vector<Library>& libraries) const {
  std::vector<std::string> arguments = {"-Wl,--gc-sections", "-Wl,--no-insert-timestamp",
                                        "-Wl,--start-group"};
  for (const Library& library : libraries) {
    const Binary& binary = library.binary;
    if (library.isWhole) {
      append(arguments, {"-Wl,--whole-archive", binary.path, "-Wl,--no-whole-archive"});
    } else if (library.origin != Library::Origin::Toolchain) {
      arguments.push_back(binary.path);
    } else if (binary.kind == Binary::Kind::Archive) {
      // In the order in which they were read, which the driver's own would not be.
      arguments.push_back("-l:" + binary.path.filename().native());
    }
  }
  arguments.emplace_back("-Wl,--end-group");
  append(arguments, options_.linkFlags);
  return arguments;
}

void PeFormat::link(const std::vector<fs::path>& objects, const std::vector<Library>& libraries,
                    const Exports& exports, const fs::path& output) const {
  std::vector<Library> inputs = libraries;
  for (auto [index, input] : llvm::enumerate(inputs)) {
    if (input.binary.kind == Binary::Kind::Shared && input.origin != Library::Origin::Toolchain) {
      checkImports(input.binary, libraries);
      followRenaming(input.binary, options_.workFolder / fmt::format("renamed{}.dll.a", index));
    }
  }
  const TextFile symbols = printExports(exports, libraries);
  const fs::path symbolFile = options_.workFolder / symbols.path;
  writeFile(symbolFile, symbols.text);
  const OutputAlias alias(output);
  std::vector<std::string> arguments = options_.target.clangFlags();
  // Objects that MSVC made ask for its own C runtime.
  append(arguments, {"-shared", "--ld-path=" + llvmProgram("ld.lld"), "-Wl,--error-limit=5",
                     "-Wl,-Xlink=-nodefaultlib", "-o", alias.path()});
  arguments.insert(arguments.end(), objects.begin(), objects.end());
  arguments.push_back(symbolFile);
  append(arguments, linkArguments(inputs));
  const ProcessResult result = runLlvmTool("clang++", arguments, options_.workFolder / "link");
  if (!result.succeeded) {
    throw UserError(explainFailure(result.errors));
  }
  checkImports({.path = output}, libraries);
}

}  // namespace cxxtract
