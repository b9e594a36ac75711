#include "cli/host/toolchains.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/VersionTuple.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "cli/host/files.h"
#include "compiler/llvm_files.h"
#include "model/basics.h"
#include "model/text.h"

namespace cxxtract {
namespace {

struct Toolchain {
  Target (*describe)(const std::string& resourceFolder);
  const char* folder;   // Debian's name for the target in paths
  const char* package;  // of its cross compiler
};

constexpr auto kToolchains = std::to_array<Toolchain>({
    {linuxX64Target, "x86_64-linux-gnu", "g++"},
    {linuxAArch64Target, "aarch64-linux-gnu", "g++-aarch64-linux-gnu"},
    {windowsX64Target, "x86_64-w64-mingw32", "g++-mingw-w64-x86-64-posix"},
});

const Toolchain& toolchainOf(const std::string& name) {
  std::vector<std::string> names;
  for (const Toolchain& toolchain : kToolchains) {
    names.push_back(toolchain.describe("").name);
    if (names.back() == name) {
      return toolchain;
    }
  }
  throw UserError(fmt::format(
      "there is no target '{}'.{} The targets are {}.{}", name, suggestion(name, names),
      fmt::join(names, ", "),
      name.find('-') == std::string::npos ? " For the Java package, use --target-package." : ""));
}

struct Gcc {
  fs::path folder;   // of its start-up files and libraries
  fs::path headers;  // of its C++ library
};

/// The newest that has a C++ library. MinGW's "win32" variant lacks std::thread and std::mutex.
std::optional<Gcc> findGcc(const Toolchain& toolchain) {
  std::optional<Gcc> newest;
  llvm::VersionTuple newestVersion;
  for (const fs::path parent : {"/usr/lib/gcc-cross", "/usr/lib/gcc"}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(parent / toolchain.folder, absent)) {
      const std::string name = entry.path().filename();
      llvm::StringRef number = name;
      number.consume_back("-posix");
      llvm::VersionTuple version;
      if (version.tryParse(number) || version <= newestVersion ||
          !fs::exists(entry.path() / "crtbegin.o")) {
        continue;
      }
      for (const fs::path& headers : {entry.path() / "include/c++",
                                      fs::path("/usr") / toolchain.folder / "include/c++" / name}) {
        if (fs::exists(headers / "vector")) {
          newest = {entry.path(), headers};
          newestVersion = version;
        }
      }
    }
  }
  return newest;
}

/// Names every folder, since Clang would go by PATH for MinGW, and would search /usr/local/include
/// ahead of the target's own headers.
void useCrossCompiler(Target& target, const Toolchain& toolchain) {
  const fs::path root = fs::path("/usr") / toolchain.folder;
  const std::optional<Gcc> gcc = findGcc(toolchain);
  if (!gcc || !fs::exists(root / "include/stdlib.h")) {
    throw UserError(
        fmt::format("--target {} needs that system's headers and libraries. Install the package "
                    "{}, or name a copy of the system's files with --sysroot.",
                    target.name, toolchain.package));
  }
  std::vector<std::string>& flags = target.toolchainFlags;
  flags = {"--start-no-unused-arguments", "-nostdlibinc"};
  for (const fs::path& folder :
       {gcc->headers, gcc->headers / toolchain.folder, gcc->headers / "backward"}) {
    append(flags, {"-stdlib++-isystem", folder});
  }
  append(flags, {"-idirafter", root / "include"});
  target.libraryFolders = {gcc->folder, root / "lib"};
  if (target.is(Target::System::Linux)) {
    // Debian's packages of all architectures share /usr/include, and keep apart what differs.
    append(flags, {"-idirafter", fs::path("/usr/include") / toolchain.folder, "-idirafter",
                   "/usr/include", "--gcc-install-dir=" + gcc->folder.native()});
    append(target.libraryFolders,
           {fs::path("/usr/lib") / toolchain.folder, fs::path("/lib") / toolchain.folder});
  } else {
    append(flags, {"-B" + gcc->folder.native(), "-B" + (root / "lib").native(),
                   "-L" + gcc->folder.native(), "-L" + (root / "lib").native()});
    target.libraryFolders.push_back(root / "bin");
  }
  flags.emplace_back("--end-no-unused-arguments");
}

void useSysroot(Target& target, const Toolchain& toolchain, const fs::path& root) {
  if (!fs::is_directory(root)) {
    throw UserError(fmt::format("--sysroot {}: there is no such folder.", root.native()));
  }
  target.sysroot = fs::canonical(root);
  const std::array<fs::path, 3> prefixes{"usr", "", toolchain.folder};
  if (std::ranges::none_of(prefixes, [&](const fs::path& prefix) {
        return fs::exists(root / prefix / "include/stdlib.h");
      })) {
    throw UserError(fmt::format(
        "--sysroot {} has no stdlib.h in usr/include, include or {}/include. Name the root of a {} "
        "system that has the development files of its C and C++ libraries.",
        root.native(), toolchain.folder, target.name));
  }
  if (target.is(Target::System::Windows)) {
    target.libraryFolders = {fs::path(target.sysroot) / toolchain.folder / "bin",
                             target.sysroot + "/bin"};
  }
}

}  // namespace

Target hostTarget() {
  Target target = linuxX64Target(clangResourceFolder());
  const llvm::Triple host(llvm::sys::getProcessTriple());
  const llvm::Triple wanted(target.triple);
  if (host.getArch() != wanted.getArch() || host.getOS() != wanted.getOS()) {
    throw UserError(fmt::format("bindings can be made only on {}, and this machine is {}.",
                                target.name, host.str()));
  }
  return target;
}

void checkTargetName(const std::string& name) { toolchainOf(name); }

std::vector<std::string> inStandardOrder(const std::vector<std::string>& names) {
  std::map<const Toolchain*, std::string> ordered;
  for (const std::string& name : names) {
    ordered.emplace(&toolchainOf(name), name);
  }
  std::vector<std::string> result;
  for (const auto& [unused, name] : ordered) {
    result.push_back(name);
  }
  return result;
}

Target findTarget(const std::string& name, const std::string& sysroot) {
  const Toolchain& toolchain = toolchainOf(name);
  Target target = toolchain.describe(clangResourceFolder());
  const bool isHost = name == hostTarget().name;
  if (std::error_code absent; !sysroot.empty() && !fs::equivalent(sysroot, "/", absent)) {
    useSysroot(target, toolchain, sysroot);
  } else if (!isHost) {
    useCrossCompiler(target, toolchain);
  }
  return target;
}

bool isCross(const Target& target) { return target.clangFlags() != hostTarget().clangFlags(); }

std::vector<std::string> packageFolders(const Target& target) {
  const std::string folder = toolchainOf(target.name).folder;
  std::vector<std::string> parents{"/usr/lib/" + folder, "/usr/" + folder + "/lib",
                                   "/usr/" + folder + "/share", "/usr/share"};
  if (!target.sysroot.empty()) {
    append(parents, {"/usr/lib64", "/usr/lib", "/" + folder + "/lib", "/lib", "/share"});
  }
  for (std::string& parent : parents) {
    parent = fmt::format("{}{}/pkgconfig", target.sysroot, parent);
  }
  return parents;
}

}  // namespace cxxtract
