// Reads what the linker would see in one file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cxxtract {

struct Binary {
  enum class Kind : std::uint8_t { Shared, Archive, Object, Script };
  struct Symbol {
    std::string name;
    bool isHidden = false;
    bool isData = false;
  };

  Kind kind = Kind::Object;
  std::filesystem::path path;
  std::vector<Symbol> symbols;  // those that it defines for others
  std::string soname;
  std::vector<std::string> needed;  // a shared library's dependencies, or a script's inputs
  std::vector<std::filesystem::path> runPaths;
};

/// Empty for a file that was built for another machine. Throws UserError if it is no library.
std::optional<Binary> readBinary(const std::filesystem::path& path);

}  // namespace cxxtract
