#include "stubgen/platform/elf/elf_format.h"

#include "stubgen/platform/libcxx.h"
#include "stubgen/platform/libraries.h"

namespace cxxtract {

std::vector<std::string> ElfFormat::filesOfLibrary(const std::string& name) const {
  return {options_.target.libraryFile(name), "lib" + name + ".a"};
}

std::vector<std::string> ElfFormat::runtimeLibraries() const {
  if (usesLibcxx(options_.target)) {
    return {"c++", "c++abi", "m", "gcc_s", ":libunwind.so.1", "c", "atomic"};
  }
  return {options_.target.standardLibrary.name, "m", "gcc_s", "c", "atomic"};
}

bool ElfFormat::isInEveryProcess(const std::string& soname) const {
  static const std::set<std::string> kNames = {"libc",   "libm",     "libmvec",  "libpthread",
                                               "libdl",  "librt",    "libutil",  "libresolv",
                                               "libanl", "libgcc_s", "libstdc++"};
  const std::string stem = soname.substr(0, soname.find(".so"));
  return soname.starts_with("ld-linux") || kNames.contains(stem);
}

std::vector<std::filesystem::path> ElfFormat::filesToShip(
    const Libraries& libraries, const std::filesystem::path& /*stubLibrary*/) const {
  return options_.bundle ? libraries.toBundle() : std::vector<std::filesystem::path>();
}

}  // namespace cxxtract
