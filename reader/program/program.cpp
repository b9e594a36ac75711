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
  files_.try_emplace(image->fileName, imageCount());
  images_.push_back(std::move(image));
}

std::optional<Location> Program::find(llvm::StringRef symbol) const {
  const auto found = symbols_.find(symbol);
  if (found == symbols_.end() || found->second.location.address == kUnknownAddress) {
    return std::nullopt;
  }
  return found->second.location;
}

std::optional<Location> Program::findFor(std::uint32_t importer, llvm::StringRef symbol) const {
  const auto exportOf = [&](std::uint32_t index) -> std::optional<Location> {
    const auto found = image(index).exports.find(symbol);
    if (found == image(index).exports.end()) {
      return std::nullopt;
    }
    return Location{index, found->second.address};
  };
  const auto provider = image(importer).providers.find(symbol);
  if (provider == image(importer).providers.end()) {
    const std::optional<Location> own =
        image(importer).isShared ? exportOf(importer) : std::nullopt;
    return own ? own : find(symbol);
  }
  if (const auto file = files_.find(provider->second); file != files_.end()) {
    return exportOf(file->second);
  }
  // An archive of the standard library has the same code as its DLL.
  const std::optional<Location> found = find(symbol);
  return found && image(found->image).isStandard ? found : std::nullopt;
}

std::optional<Location> Program::definitionOf(Location location) const {
  if (location.address < kFirstImport) {
    return location.address == kUnknownAddress ? std::nullopt : std::optional(location);
  }
  const std::optional<Location> found = findFor(location.image, importAt(location));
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
