#include "stubgen/platform/pe/pe_format.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "stubgen/host/file_bytes.h"
#include "stubgen/platform/libraries.h"
#include "stubgen/platform/pe/coff_file.h"
#include "stubgen/platform/pe/dlls.h"

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

/// Nine tenths of Debian's libstdc++ are debug information.
fs::path stripped(const Binary& dll, const fs::path& folder) {
  fs::path copy = folder / dll.path.filename();
  writeFile(copy, withoutDebugSections(dll, *openDll(dll).getBinary()));
  return copy;
}

}  // namespace

std::vector<std::string> PeFormat::filesOfLibrary(const std::string& name) const {
  const std::string prefixed = "lib" + name;
  return {prefixed + ".dll.a", name + ".dll.a", name + ".lib",  prefixed + ".lib",
          prefixed + ".dll",   name + ".dll",   prefixed + ".a"};
}

std::vector<std::string> PeFormat::runtimeLibraries() const {
  return {"pthread", "atomic",  "ssp",      options_.target.standardLibrary.name,
          "mingw32", "gcc_s",   "gcc",      "moldname",
          "mingwex", "msvcrt",  "advapi32", "shell32",
          "user32",  "kernel32"};
}

fs::path PeFormat::dependencyIn(const fs::path& folder, const std::string& soname) const {
  if (isPartOfWindows(soname)) {
    return {};
  }
  // An import library is installed in lib, and its DLL in bin.
  for (const fs::path& place : {folder, (folder / "../bin").lexically_normal()}) {
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(place, absent)) {
      if (llvm::StringRef(file.filename().native()).equals_insensitive(soname)) {
        return file;
      }
    }
  }
  return {};
}

bool PeFormat::isInEveryProcess(const std::string& soname) const {
  return isCompilerRuntime(soname) || isPartOfWindows(soname);
}

/// MinGW has an import library for each DLL of Windows, and of course not the DLL.
bool PeFormat::isPartOfWindows(const std::string& dll) const {
  static const std::set<std::string> kInEveryJvm = {"vcruntime140.dll", "vcruntime140_1.dll",
                                                    "msvcp140.dll"};
  if (dll.starts_with("api-ms-") || dll.starts_with("ext-ms-") || kInEveryJvm.contains(dll)) {
    return true;
  }
  const std::string importLibrary = fmt::format("../lib/lib{}.a", fs::path(dll).stem().native());
  const auto isInstalled = [&](const std::string& file) {
    return llvm::any_of(options_.target.libraryFolders, [&](const fs::path& folder) {
      std::error_code absent;
      return fs::is_regular_file((folder / file).lexically_normal(), absent);
    });
  };
  // A user's library may have such a name too, as log.dll and input.dll do.
  const bool isUsers = llvm::any_of(options_.libraryFolders, [&](const fs::path& folder) {
    std::error_code absent;
    return fs::is_regular_file(folder / dll, absent) ||
           fs::is_regular_file(folder / "../bin" / dll, absent);
  });
  return !isUsers && isInstalled(importLibrary) && !isInstalled(dll);
}

/// The compiler's runtime always goes along, since Windows has none.
std::vector<fs::path> PeFormat::filesToShip(const Libraries& libraries,
                                            const fs::path& stubLibrary) const {
  const Binary stubs = read(stubLibrary).value_or(Binary{});
  std::vector<fs::path> files;
  std::vector<NeededDll> dlls = dllsInLoadOrder(libraries.all(), &stubs);
  // The support code frees results with the C runtime of the last, which must be the user's.
  std::ranges::stable_partition(dlls, isCompilerRuntime, &NeededDll::name);
  for (const NeededDll& dll : dlls) {
    const bool isRuntime = isCompilerRuntime(dll.name);
    const bool isImport = dll.library != nullptr && dll.library->origin == Library::Origin::Import;
    if (!isRuntime && (!options_.bundle || isImport || isPartOfWindows(dll.name))) {
      continue;
    }
    if (dll.library == nullptr) {
      throw UserError(fmt::format(
          "cannot find {}, which {} needs and the JAR must hold. Name its folder with -L.",
          dll.name, dll.neededBy->path.filename().native()));
    }
    const Binary& binary = dll.library->binary;
    files.push_back(isRuntime ? stripped(binary, options_.workFolder / "runtime") : binary.path);
  }
  return files;
}

}  // namespace cxxtract
