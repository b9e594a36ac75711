// What the linker sees in one file, whatever its format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace cxxtract {

struct Binary {
  enum class Kind : std::uint8_t { Shared, Archive, Object, Script };
  struct Symbol {
    std::string name;
    bool isHidden = false;
    std::string dll;         // that has it, if this is a DLL or an import library
    std::string exportedAs;  // there, if otherwise; "#7" is an ordinal
  };

  Kind kind = Kind::Object;
  std::filesystem::path path;
  std::vector<Symbol> symbols;       // those that it defines for others
  std::vector<std::string> imports;  // those that a shared library leaves to others
  bool opensLibraries = false;       // at run time, as for plugins
  bool isMicrosofts = false;         // MSVC built it, or a compiler with its ABI
  std::string soname;
  std::string producers;  // what the compilers wrote of themselves, unless it was stripped
  std::vector<std::string> needed;  // the shared libraries that it refers to, or a script's inputs
  std::vector<std::filesystem::path> runPaths;

  /// By which other libraries ask for a shared one.
  [[nodiscard]] std::string loadedName() const {
    return soname.empty() ? path.filename().native() : soname;
  }
};

struct Library {
  enum class Origin : std::uint8_t {
    User,
    Dependency,       // a shared library that one of the user's needs
    StrayDependency,  // one to which that library's own run path does not lead
    Toolchain,        // the C and C++ runtimes
    Import,           // the stub library of an imported binding
  };

  Binary binary;
  Origin origin = Origin::User;
  bool isInSystemFolder = false;
  bool isWhole = false;  // an archive, all of whose members are linked
};

}  // namespace cxxtract
