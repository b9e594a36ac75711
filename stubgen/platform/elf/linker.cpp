// Links a stub library.
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "compiler/llvm_files.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/host/llvm_tools.h"
#include "stubgen/platform/elf/elf_format.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

void addSharedLibrary(std::vector<std::string>& arguments, const Library& library, bool isBundled) {
  const fs::path& path = library.binary.path;
  // Our run path serves only the libraries that we name.
  const bool isAlwaysLoaded = library.origin == Library::Origin::User ||
                              (library.origin == Library::Origin::StrayDependency &&
                               !library.isInSystemFolder && !isBundled);
  arguments.emplace_back(isAlwaysLoaded ? "-Wl,--no-as-needed" : "-Wl,--as-needed");
  if (library.binary.soname.empty()) {
    // Given a path, the linker would record all of it.
    append(arguments, {"-L" + path.parent_path().native(), "-l:" + path.filename().native()});
  } else {
    arguments.push_back(path);
  }
  if (!library.isInSystemFolder && !isBundled) {
    if (llvm::StringRef(path.parent_path().native()).contains(':')) {
      throw UserError(fmt::format(
          "Linux cannot search a folder with ':' in its path, so {} would not load. Rename the "
          "folder, or put the library in the JAR with --bundle.",
          path.native()));
    }
    append(arguments, {"-Xlinker", "-rpath=" + path.parent_path().native()});
  }
}

/// Static code built with hidden visibility cannot export what the binder looks up, so we link a
/// copy in which those symbols are visible.
void revealSymbols(Binary& binary, const std::set<std::string>& exports, const fs::path& copy) {
  std::string names;
  for (const Binary::Symbol& symbol : binary.symbols) {
    if (symbol.isHidden && exports.contains(symbol.name)) {
      names += symbol.name + "\n";
    }
  }
  if (names.empty()) {
    return;
  }
  const std::string list = copy.native() + ".symbols";
  writeFile(list, names);
  const OutputAlias alias(copy);
  const ProcessResult result = runLlvmTool(
      "llvm-objcopy",
      {"--set-symbols-visibility=" + list + "=protected", binary.path, alias.path()}, copy);
  if (!result.succeeded) {
    throw UserError(fmt::format("cannot export the hidden symbols of {}:\n{}", binary.path.native(),
                                result.errors));
  }
  binary.path = copy;
}

std::string explainFailure(llvm::StringRef output) {
  const char* cause = "the stub library does not link. Check the libraries and the linker's flags.";
  if (output.contains("-fPIC") || output.contains("cannot be used with -shared")) {
    cause =
        "a static library is not position-independent, so it cannot be part of a shared library. "
        "Rebuild it with -fPIC, or link its shared version.";
  } else if (output.contains("undefined symbol") || output.contains("undefined hidden symbol")) {
    cause =
        "a source file or static library needs a symbol that nothing defines. Add the library or "
        "file that defines it, with -l or --source.";
  } else if (output.contains("out of range")) {
    cause =
        "the headers or sources define over 2 GB of variables. Leave the largest out with "
        "--exclude.";
  } else if (output.contains("duplicate symbol")) {
    cause = "two source files or static libraries define the same symbol. Leave one of them out.";
  }
  return fmt::format("{}\n{}", cause, output.rsplit("clang++: error").first.rtrim().str());
}

}  // namespace

TextFile ElfFormat::printExports(const Exports& exports,
                                 const std::vector<Library>& /*libraries*/) const {
  std::string kept;
  std::string exported;
  for (const std::string& symbol : exports.kept) {
    kept += fmt::format("EXTERN(\"{}\")\n", symbol);
    exported += fmt::format("      \"{}\";\n", symbol);
  }
  for (const std::string& symbol : exports.ifLinked) {
    exported += exports.kept.contains(symbol) ? "" : fmt::format("      \"{}\";\n", symbol);
  }
  return {
      "exports.ld",
      fmt::format(
          "VERSION {{\n  {{\n    global:\n      cxxtract_*;\n{}    local:\n      *;\n  }};\n}}\n{}",
          exported, kept)};
}

std::vector<std::string> ElfFormat::linkArguments(const std::vector<Library>& libraries) const {
  // An exported C++ function may be inline, and must then have the address of the library's copy.
  std::vector<std::string> arguments = {"-Wl,--gc-sections", "-Wl,-Bsymbolic-functions",
                                        "-Wl,--export-dynamic-symbol=_Z*", "-Wl,-z,now",
                                        "-Wl,-z,noexecstack"};
  if (options_.target.is(Target::Architecture::AArch64)) {
    // As GCC does, for a fault in a common processor.
    arguments.emplace_back("-Wl,--fix-cortex-a53-843419");
  }
  if (options_.bundle) {
    arguments.emplace_back("-Wl,-rpath,$ORIGIN");
  }
  arguments.emplace_back("-Wl,--start-group");
  for (const Library& library : libraries) {
    if (library.binary.kind == Binary::Kind::Shared) {
      if (library.origin != Library::Origin::Toolchain ||
          library.binary.soname.starts_with("libatomic.") ||
          library.binary.soname.starts_with("libc++")) {
        addSharedLibrary(arguments, library, options_.bundle);
      }
    } else if (library.isWhole) {
      append(arguments, {"-Wl,--whole-archive", library.binary.path, "-Wl,--no-whole-archive"});
    } else if (library.origin == Library::Origin::User) {
      arguments.push_back(library.binary.path);
    }
  }
  // The driver adds the runtimes, in which the binder may look symbols up too.
  append(arguments, {"-Wl,--end-group", "-Wl,--no-as-needed"});
  append(arguments, options_.linkFlags);
  return arguments;
}

void ElfFormat::link(const std::vector<fs::path>& objects, const std::vector<Library>& libraries,
                     const Exports& exports, const fs::path& output) const {
  std::vector<Library> inputs = libraries;
  for (auto [index, input] : llvm::enumerate(inputs)) {
    revealSymbols(input.binary, exports.kept,
                  options_.workFolder /
                      fmt::format("visible{}-{}", index, input.binary.path.filename().native()));
    if (input.origin == Library::Origin::Toolchain &&
        input.binary.path != libraries[index].binary.path) {
      input.origin = Library::Origin::User;
    }
  }
  const TextFile exportList = printExports(exports, libraries);
  const fs::path script = options_.workFolder / exportList.path;
  writeFile(script, exportList.text);
  const OutputAlias alias(output);
  std::vector<std::string> arguments = options_.target.clangFlags();
  append(arguments, {"-shared", "--ld-path=" + llvmProgram("ld.lld"), "-Wl,--no-undefined",
                     "-Wl,--undefined-version", "-Wl,--error-limit=5", "-Xlinker",
                     "-soname=" + output.filename().native(), "-o", alias.path(), script});
  arguments.insert(arguments.end(), objects.begin(), objects.end());
  append(arguments, linkArguments(inputs));
  const ProcessResult result = runLlvmTool("clang++", arguments, options_.workFolder / "link");
  if (!result.succeeded) {
    throw UserError(explainFailure(result.errors));
  }
}

}  // namespace cxxtract
