#include "reader/flow/constants.h"

#include <llvm/ADT/StringExtras.h>

#include "reader/pointers/standard_functions.h"

namespace cxxtract::reader {
namespace {

bool managesHeap(const Summary& function) {
  return !function.freed.empty() ||
         (function.results[0].size() == 1 && function.results[0][0].is(Node::Kind::Heap));
}

}  // namespace

const Summary* summaryByName(llvm::StringRef name, std::optional<Location> definition,
                             const Program& program, const Convention& convention) {
  const Summary* summary = standardSummaryOf(name, convention);
  const bool isReserved = (name.size() > 1 && name[0] == '_' && !llvm::isLower(name[1])) ||
                          name.ends_with("alloc") || name == "free";
  return isReserved || !definition || program.image(definition->image).isStandard ? summary
                                                                                  : nullptr;
}

Pointer Constants::pointerAt(std::optional<Location> definition) const {
  if (!definition || definition->address == kUnknownAddress ||
      definition->image >= Node::kAnyField) {
    return kGlobal;
  }
  const Segment* segment = program_.image(definition->image).segmentAt(definition->address);
  const bool isInert = segment != nullptr && segment->isConstant &&
                       (segment->hasNoPointers || classes_.isVtable(*definition));
  return exactly({Node::Kind::Image, isInert, static_cast<std::uint16_t>(definition->image)},
                 static_cast<std::int32_t>(definition->address));
}

const Constants::Import& Constants::importAt(Location location) {
  const auto [entry, isNew] = imports_.try_emplace(location);
  Import& import = entry->second;
  if (isNew) {
    const std::optional<Location> definition = program_.definitionOf(location);
    import.summary = summaryByName(program_.importAt(location), definition, program_, convention_);
    import.pointer = pointerAt(import.summary != nullptr ? location : definition);
  }
  return import;
}

Pointer Constants::pointerTo(Location location) {
  return location.address < kFirstImport ? pointerAt(location) : importAt(location).pointer;
}

Pointer Constants::settled(Pointer moved) {
  if (!moved.is(Node::Kind::Image) || moved.node.word == 0) {
    return moved;
  }
  const Pointer pointer = pointerTo(locationOf(moved));
  return moved.isVague ? vague(pointer) : pointer;
}

// A DLL calls its own copies of the standard library's templates directly, and not by name.
const Summary* Constants::standardExportAt(Location location) {
  const auto [entry, isNew] = standardExports_.try_emplace(location.image);
  const Image& image = program_.image(location.image);
  if (isNew && !image.fileName.empty()) {
    for (const auto& [name, symbol] : image.exports) {
      if (const Summary* summary = standardSummaryOf(name, convention_);
          summary != nullptr && name.starts_with("_Z")) {
        entry->second.emplace(symbol.address, summary);
      }
    }
  }
  const auto found = entry->second.find(location.address);
  return found == entry->second.end() ? nullptr : found->second;
}

const Summary* Constants::standardFunctionAt(Pointer function) {
  if (!function.is(Node::Kind::Image)) {
    return nullptr;
  }
  const Location location = locationOf(function);
  return location.address >= kFirstImport ? importAt(location).summary : standardExportAt(location);
}

Pointer Constants::load(Pointer place) {
  const Location location = locationOf(place);
  const Segment* segment = program_.image(location.image).segmentAt(location.address);
  const std::optional<Location> initial = program_.pointerAt(location);
  const Pointer target = initial ? pointerTo(*initial) : kNumber;
  if (segment != nullptr && segment->isConstant) {
    return target;
  }
  // A variable that starts as `malloc` or `free` is a hook, and what replaces it must act alike.
  const Summary* function = standardFunctionAt(target);
  return function != nullptr && managesHeap(*function) ? target : kGlobal;
}

}  // namespace cxxtract::reader
