// ELF, as Linux and glibc use it. binary.cpp reads it, and linker.cpp writes it.
#pragma once

#include "stubgen/platform/link_options.h"
#include "stubgen/platform/object_format.h"

namespace cxxtract {

class ElfFormat final : public ObjectFormat {
 public:
  explicit ElfFormat(const LinkOptions& options) : options_(options) {}

  [[nodiscard]] std::optional<Binary> read(const std::filesystem::path& path) const override;
  [[nodiscard]] std::vector<std::string> filesOfLibrary(const std::string& name) const override;
  [[nodiscard]] std::vector<std::string> runtimeLibraries() const override;
  [[nodiscard]] bool isInEveryProcess(const std::string& soname) const override;
  [[nodiscard]] TextFile printExports(const Exports& exports,
                                      const std::vector<Library>& libraries) const override;
  [[nodiscard]] std::string printReliance(Reliance reliance, const std::string& fingerprint,
                                          const std::vector<Library>& libraries) const override;
  [[nodiscard]] std::vector<std::string> linkArguments(
      const std::vector<Library>& libraries) const override;
  void link(const std::vector<std::filesystem::path>& objects,
            const std::vector<Library>& libraries, const Exports& exports,
            const std::filesystem::path& output) const override;
  [[nodiscard]] std::vector<std::filesystem::path> filesToShip(
      const Libraries& libraries, const std::filesystem::path& stubLibrary) const override;

 private:
  const LinkOptions& options_;
};

}  // namespace cxxtract
