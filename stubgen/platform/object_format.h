// How a system reads, names and links libraries. The rest of the tool knows no format.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/basics.h"
#include "stubgen/platform/binary.h"
#include "stubgen/platform/exports.h"
#include "stubgen/platform/reliance.h"

namespace cxxtract {

class Libraries;

class ObjectFormat {
 public:
  virtual ~ObjectFormat() = default;

  /// Empty for a file that was built for another machine. Throws UserError if it is no library.
  [[nodiscard]] virtual std::optional<Binary> read(const std::filesystem::path& path) const = 0;

  /// The files that `-l name` may mean, the best first.
  [[nodiscard]] virtual std::vector<std::string> filesOfLibrary(const std::string& name) const = 0;

  /// What every stub library may use without being told, as names for -l.
  [[nodiscard]] virtual std::vector<std::string> runtimeLibraries() const = 0;

  /// Where in the folder the loader would look for a shared library that another needs.
  [[nodiscard]] virtual std::filesystem::path dependencyIn(const std::filesystem::path& folder,
                                                           const std::string& soname) const {
    return folder / soname;
  }

  /// Whether it is part of the system or of the C and C++ runtimes, of which a process has one.
  [[nodiscard]] virtual bool isInEveryProcess(const std::string& soname) const = 0;

  /// Tells the linker to export these and the `cxxtract_` functions, and nothing else.
  [[nodiscard]] virtual TextFile printExports(const Exports& exports,
                                              const std::vector<Library>& libraries) const = 0;

  /// The text with which a stub library tells whether the libraries that it gets are these.
  [[nodiscard]] virtual std::string printReliance(Reliance reliance, const std::string& fingerprint,
                                                  const std::vector<Library>& libraries) const = 0;

  /// What a compiler driver needs, after the objects, to link against the libraries.
  [[nodiscard]] virtual std::vector<std::string> linkArguments(
      const std::vector<Library>& libraries) const = 0;

  /// Throws UserError if the user's libraries or sources cannot be part of a shared library.
  virtual void link(const std::vector<std::filesystem::path>& objects,
                    const std::vector<Library>& libraries, const Exports& exports,
                    const std::filesystem::path& output) const = 0;

  /// The shared libraries that go into the JAR with a stub library that has been linked.
  [[nodiscard]] virtual std::vector<std::filesystem::path> filesToShip(
      const Libraries& libraries, const std::filesystem::path& stubLibrary) const = 0;
};

}  // namespace cxxtract
