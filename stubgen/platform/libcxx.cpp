#include "stubgen/platform/libcxx.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLibstdcxxFlag = "-stdlib=libstdc++";

enum class Kind : std::uint8_t { Unknown, Libstdcxx, Libcxx };

Kind kindInFlags(const LinkOptions& options) {
  Kind kind = Kind::Unknown;
  for (const auto& flag :
       llvm::concat<const std::string>(options.linkFlags, options.compileFlags)) {
    kind = flag == kLibcxxFlag ? Kind::Libcxx : flag == kLibstdcxxFlag ? Kind::Libstdcxx : kind;
  }
  return kind;
}

/// A library with only C's functions may use either inside.
bool offersCxx(const Binary& binary) {
  static const llvm::Regex kStandard("^_Z(T[ISV]|GV|Z|N|K|P)*(S[tsabiod]|9__gnu_cxx|n[wa]|d[la])");
  return llvm::any_of(binary.symbols, [](const Binary::Symbol& symbol) {
    return symbol.name.starts_with("_Z") && !kStandard.match(symbol.name);
  });
}

Kind kindOf(const Binary& binary) {
  const auto needs = [&](const char* start) {
    return llvm::any_of(binary.needed, [&](auto& name) { return name.starts_with(start); });
  };
  bool hasLibcxx = needs("libc++.so");
  bool hasLibstdcxx = needs("libstdc++.so");
  if (hasLibcxx == hasLibstdcxx) {
    // Each has a namespace of its own, which is in the symbols that the file defines or lacks.
    const auto file = llvm::MemoryBuffer::getFile(binary.path.native(), false, false);
    const llvm::StringRef bytes = file ? (*file)->getBuffer() : "";
    hasLibcxx =
        bytes.contains("_ZNSt3__1") || bytes.contains("ENSt3__1") || bytes.contains("KNSt3__1");
    hasLibstdcxx = bytes.contains("NSt7__cxx11");
  }
  return hasLibcxx == hasLibstdcxx ? Kind::Unknown : hasLibcxx ? Kind::Libcxx : Kind::Libstdcxx;
}

/// Debian's are the same for every processor.
std::optional<fs::path> headersOf(const Target& target) {
  for (const fs::path& folder : {fs::path(target.sysroot + "/usr/include/c++/v1"),
                                 fs::path(target.resourceFolder) / "../../../include/c++/v1"}) {
    if (fs::exists(folder / "vector")) {
      return fs::canonical(folder);
    }
    if (!target.sysroot.empty()) {
      break;
    }
  }
  return std::nullopt;
}

bool hasLibraries(const LinkOptions& options) {
  const Target& target = options.target;
  std::vector<std::string> folders = options.libraryFolders;
  append(folders, target.libraryFolders);
  const bool isArm = target.is(Target::Architecture::AArch64);
  append(folders,
         {target.sysroot + (isArm ? "/usr/lib/aarch64-linux-gnu" : "/usr/lib/x86_64-linux-gnu"),
          target.sysroot + "/usr/lib64", target.sysroot + "/usr/lib"});
  return llvm::any_of(folders,
                      [](const fs::path& folder) { return fs::exists(folder / "libc++.so"); });
}

}  // namespace

bool usesLibcxx(const Target& target) { return target.standardLibrary.name == "c++"; }

bool asksForLibcxx(const LinkOptions& options) { return kindInFlags(options) == Kind::Libcxx; }

std::optional<fs::path> libraryWithLibcxx(const LinkOptions& options,
                                          const std::vector<const Binary*>& binaries) {
  std::optional<fs::path> withLlvm;
  std::optional<fs::path> withGnu;
  for (const Binary* binary : binaries) {
    // An object file is one of the sources, which are compiled as the stubs are.
    const bool isSource = binary->path.native().starts_with(options.workFolder.native());
    const Kind kind = !isSource && offersCxx(*binary) ? kindOf(*binary) : Kind::Unknown;
    if (kind != Kind::Unknown) {
      (kind == Kind::Libcxx ? withLlvm : withGnu) = binary->path;
    }
  }
  const Kind asked = kindInFlags(options);
  if (asked == Kind::Unknown && withLlvm && withGnu) {
    throw UserError(fmt::format(
        "{} was built with libc++ and {} with libstdc++, whose classes differ. Name the one that "
        "the headers' library uses, with {} or {} after --.",
        withLlvm->native(), withGnu->native(), kLibcxxFlag, kLibstdcxxFlag));
  }
  const bool asksForLlvm = asked == Kind::Libcxx;
  if (const auto& other = asksForLlvm ? withGnu : withLlvm;
      asked != Kind::Unknown && other && !(asksForLlvm ? withLlvm : withGnu)) {
    throw UserError(fmt::format(
        "{} was built with {}, so its classes are not those of {}. Leave that flag out, or rebuild "
        "the library with it.",
        other->native(), asksForLlvm ? "libstdc++" : "libc++",
        asksForLlvm ? kLibcxxFlag : kLibstdcxxFlag));
  }
  return asked == Kind::Unknown ? withLlvm : std::nullopt;
}

LinkOptions withLibcxx(LinkOptions options, const std::string& cause) {
  Target& target = options.target;
  if (!target.is(Target::System::Linux)) {
    throw UserError(
        fmt::format("{} needs libc++, and {} has only MinGW-w64's libstdc++.", cause, target.name));
  }
  if (!headersOf(target) || !hasLibraries(options)) {
    throw UserError(
        fmt::format("{0} needs libc++ for {1}. Install the packages libc++-22-dev{2} and "
                    "libc++abi-22-dev{2}{3}.",
                    cause, target.name, target.is(Target::Architecture::AArch64) ? ":arm64" : "",
                    target.sysroot.empty() ? "" : " in " + target.sysroot));
  }
  target.standardLibrary = {.name = "c++", .namespaces = {"__cxxabiv1"}};
  append(target.toolchainFlags, libcxxFlags(target));
  // These go into the CMake project too.
  options.compileFlags.emplace_back(kLibcxxFlag);
  options.linkFlags.emplace_back(kLibcxxFlag);
  return options;
}

std::vector<std::string> libcxxFlags(const Target& target) {
  if (!usesLibcxx(target)) {
    return {};
  }
  return {"--start-no-unused-arguments",
          kLibcxxFlag,
          "-nostdinc++",
          "-cxx-isystem",
          headersOf(target).value(),
          "--end-no-unused-arguments"};
}

}  // namespace cxxtract
