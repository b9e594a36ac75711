// The images that make up a process, linked by their symbols.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <memory>
#include <optional>
#include <vector>

#include "reader/code/image.h"

namespace cxxtract::reader {

struct Location {
  std::uint32_t image = 0;
  Address address = kUnknownAddress;

  [[nodiscard]] Location operator+(Address offset) const { return {image, address + offset}; }
  auto operator<=>(const Location&) const = default;
};

class Program {
 public:
  /// Of two definitions, the one that was added first counts, unless it is a weak one of an object
  /// or the standard library's.
  void add(std::unique_ptr<Image> image);

  /// Notes that some of the program is missing, where any class may have subclasses.
  void addUnreadable() { isWhole_ = false; }
  [[nodiscard]] bool isWhole() const { return isWhole_; }

  [[nodiscard]] std::uint32_t imageCount() const { return images_.size(); }
  [[nodiscard]] Image& image(std::uint32_t index) const { return *images_[index]; }

  [[nodiscard]] std::optional<Location> find(llvm::StringRef symbol) const;

  /// Empty unless the location stands for an import.
  [[nodiscard]] llvm::StringRef importAt(Location location) const {
    return image(location.image).importAt(location.address);
  }

  /// Follows an import. None if nothing here defines it, or the address is unknown.
  [[nodiscard]] std::optional<Location> definitionOf(Location location) const;

  /// What the word at a definition points at when the program starts.
  [[nodiscard]] std::optional<Location> pointerAt(Location location) const;

 private:
  struct Definition {
    Location location;
    bool yields = false;
  };

  [[nodiscard]] std::optional<Location> findFor(std::uint32_t importer,
                                                llvm::StringRef symbol) const;

  std::vector<std::unique_ptr<Image>> images_;
  llvm::StringMap<std::uint32_t> files_;
  llvm::StringMap<Definition> symbols_;
  bool isWhole_ = true;
};

}  // namespace cxxtract::reader
