// Finds the libraries to link, as the linker and the dynamic loader would.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "stubgen/platform/link_options.h"
#include "stubgen/platform/object_format.h"
#include "stubgen/platform/symbol_table.h"

namespace cxxtract {

class Libraries {
 public:
  /// `objects` are linked whole. Throws UserError for a library that it cannot find or use.
  Libraries(const LinkOptions& options, const ObjectFormat& format,
            const std::vector<std::filesystem::path>& objects);

  [[nodiscard]] const std::vector<Library>& all() const { return libraries_; }
  [[nodiscard]] const SymbolTable& symbols() const { return symbols_; }
  [[nodiscard]] const std::vector<std::string>& filesRead() const { return filesRead_; }

  /// The shared libraries outside the C and C++ runtimes, in the order of the loader's search.
  [[nodiscard]] std::vector<std::filesystem::path> toBundle() const;

 private:
  bool addByName(const std::string& name, Library::Origin origin);
  bool addFirst(const std::vector<std::filesystem::path>& folders,
                const std::vector<std::string>& files, Library::Origin origin);
  bool addFile(const std::filesystem::path& path, Library::Origin origin);
  void addScript(const Binary& script, Library::Origin origin);
  void addUserLibrary(const std::string& name);
  void addDependencies(size_t index);
  bool addDependency(const std::vector<std::filesystem::path>& folders, const std::string& soname,
                     Library::Origin origin);
  [[nodiscard]] const Library* findLoaded(const std::string& soname) const;

  const ObjectFormat& format_;
  Target target_;
  std::vector<std::filesystem::path> loaderFolders_;  // from the environment
  std::vector<std::filesystem::path> systemFolders_;
  std::vector<std::filesystem::path> folders_;  // the user's, then the system's
  std::set<std::filesystem::path> seen_;
  std::set<std::filesystem::path>
      lastNamed_;  // by one of the user's libraries, even if seen before
  std::vector<std::string> filesRead_;
  std::vector<Library> libraries_;
  SymbolTable symbols_;
};

}  // namespace cxxtract
