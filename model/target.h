// The machine that a binding is for: all that the stages may assume about it.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace cxxtract {

struct Target {
  enum class System : std::uint8_t { Linux, Windows };
  enum class Architecture : std::uint8_t { X64, AArch64 };

  struct StandardLibrary {
    std::string name;                     // as for -l
    std::vector<std::string> namespaces;  // globs for those that it has beside `std`
  };

  std::string name;  // as the binder knows it: the folder of its native code in a JAR
  std::string triple;
  System system = System::Linux;
  Architecture architecture = Architecture::X64;
  std::string sysroot;         // goes before the system's paths; empty for this machine's own
  std::string resourceFolder;  // Clang's own headers
  /// Further flags with which Clang finds the C++ library and GCC's files.
  std::vector<std::string> toolchainFlags;
  /// Where the system keeps this target's libraries, beside the folders that Clang knows.
  std::vector<std::string> libraryFolders;
  /// The stems of the headers and folders that the system puts directly on the include path.
  std::set<std::string> systemHeaders;
  StandardLibrary standardLibrary;

  std::string libraryPrefix;
  std::string librarySuffix;
  std::string loaderPathVariable;            // names further folders of shared libraries
  std::vector<std::string> sharedCodeFlags;  // for code that goes into a shared library

  std::uint64_t pointerSize = 0;
  std::string int64Spelling;  // of the built-in signed type with 64 bits

  [[nodiscard]] bool is(System other) const { return system == other; }
  [[nodiscard]] bool is(Architecture other) const { return architecture == other; }

  /// The file of the shared library that `-l library` names.
  [[nodiscard]] std::string libraryFile(const std::string& library) const;

  /// Makes Clang parse, compile or link for it.
  [[nodiscard]] std::vector<std::string> clangFlags() const;
};

/// With glibc and libstdc++.
Target linuxX64Target(const std::string& resourceFolder);
Target linuxAArch64Target(const std::string& resourceFolder);

/// With MinGW-w64's C++ ABI and libstdc++.
Target windowsX64Target(const std::string& resourceFolder);

}  // namespace cxxtract
