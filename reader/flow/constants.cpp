#include "reader/flow/constants.h"

#include "reader/pointers/standard_functions.h"

namespace cxxtract::reader {
namespace {

bool managesHeap(const Summary& function) {
  return !function.freed.empty() ||
         (function.results[0].size() == 1 && function.results[0][0].is(Node::Kind::Heap));
}

}  // namespace

const Summary* summaryByName(llvm::StringRef name, std::optional<Location> definition,
                             const Program& program) {
  const Summary* summary = standardSummaryOf(name);
  const bool isReserved = name.starts_with("_") || name.ends_with("alloc") || name == "free";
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
    import.summary = summaryByName(program_.importAt(location), definition, program_);
    import.pointer = pointerAt(import.summary != nullptr ? location : definition);
  }
  return import;
}

Pointer Constants::pointerTo(Location location) {
  return location.address < kFirstImport ? pointerAt(location) : importAt(location).pointer;
}

const Summary* Constants::standardFunctionAt(Pointer function) {
  const Location location = locationOf(function);
  return function.is(Node::Kind::Image) && location.address >= kFirstImport
             ? importAt(location).summary
             : nullptr;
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
