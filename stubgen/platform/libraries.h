// Finds the libraries to link, as the linker and the dynamic loader would.
#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "stubgen/platform/elf/binary.h"
#include "stubgen/platform/symbol_table.h"
#include "stubgen/stub_builder.h"

namespace cxxtract {

struct Library {
  enum class Origin : std::uint8_t {
    User,
    Dependency,       // a shared library that one of the user's needs
    StrayDependency,  // one to which that library's own run path does not lead
    Toolchain,        // the C and C++ runtimes
  };

  Binary binary;
  Origin origin = Origin::User;
  bool isInSystemFolder = false;
};

class Libraries {
 public:
  /// `objects` are linked whole. Throws UserError for a library that it cannot find or use.
  Libraries(const LinkOptions& options, const std::vector<std::filesystem::path>& objects);

  [[nodiscard]] const std::vector<Library>& all() const { return libraries_; }
  [[nodiscard]] const SymbolTable& symbols() const { return symbols_; }
  [[nodiscard]] const std::vector<std::string>& filesRead() const { return filesRead_; }

  /// Variables that both an object and one of the user's shared libraries define.
  [[nodiscard]] const std::set<std::string>& commonData() const { return commonData_; }

  /// The shared libraries outside the C and C++ runtimes, each after those that it needs.
  [[nodiscard]] std::vector<std::filesystem::path> toBundle() const;

 private:
  bool addByName(const std::string& name, Library::Origin origin);
  bool addFirst(const std::vector<std::filesystem::path>& folders,
                const std::vector<std::string>& files, Library::Origin origin);
  bool addFile(const std::filesystem::path& path, Library::Origin origin);
  void addScript(const Binary& script, Library::Origin origin);
  void addUserLibrary(const std::string& name);
  void addDependencies(size_t index);
  [[nodiscard]] const Library* findLoaded(const std::string& soname) const;

  std::vector<std::filesystem::path> systemFolders_;
  std::vector<std::filesystem::path> folders_;  // the user's, then the system's
  std::set<std::filesystem::path> seen_;
  std::vector<std::string> filesRead_;
  std::vector<Library> libraries_;
  SymbolTable symbols_;
  std::set<std::string> commonData_;
};

}  // namespace cxxtract
