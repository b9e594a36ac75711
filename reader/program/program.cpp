#include "reader/program/program.h"

namespace cxxtract::reader {

void Program::add(std::unique_ptr<Image> image) {
  for (const auto& [name, symbol] : image->exports) {
    const Definition definition{{imageCount(), symbol.address},
                                image->isStandard || (symbol.isWeak && !image->isShared)};
    const auto [known, isNew] = symbols_.try_emplace(name, definition);
    if (!isNew && known->second.yields && !symbol.isWeak && !image->isStandard) {
      known->second = definition;
    }
  }
  images_.push_back(std::move(image));
}

std::optional<Location> Program::find(llvm::StringRef symbol) const {
  const auto found = symbols_.find(symbol);
  if (found == symbols_.end() || found->second.location.address == kUnknownAddress) {
    return std::nullopt;
  }
  return found->second.location;
}

std::optional<Location> Program::definitionOf(Location location) const {
  if (location.address < kFirstImport) {
    return location.address == kUnknownAddress ? std::nullopt : std::optional(location);
  }
  const Image& importer = image(location.image);
  const llvm::StringRef name = importer.importAt(location.address);
  const auto own = importer.isShared ? importer.exports.find(name) : importer.exports.end();
  const std::optional<Location> found =
      own == importer.exports.end() ? find(name) : Location{location.image, own->second.address};
  if (!found || found->address == kUnknownAddress) {
    return std::nullopt;
  }
  return *found + (location.address % kImportSize);
}

std::optional<Location> Program::pointerAt(Location location) const {
  const std::optional<Address> target = image(location.image).pointerAt(location.address);
  return target ? std::optional(Location{location.image, *target}) : std::nullopt;
}

}  // namespace cxxtract::reader
