#include "reader/program/classes.h"

#include <algorithm>
#include <array>

namespace cxxtract::reader {
namespace {

constexpr llvm::StringLiteral kNoBases = "N10__cxxabiv117__class_type_infoE";
constexpr llvm::StringLiteral kOneBase = "N10__cxxabiv120__si_class_type_infoE";
constexpr llvm::StringLiteral kManyBases = "N10__cxxabiv121__vmi_class_type_infoE";

// The base of every subclass that the stubs define.
constexpr llvm::StringLiteral kJavaLink = "N8cxxtract8JavaLinkE";

constexpr int kMostClasses = 4096;

/// A table of addresses that has one of RTTI looks like a vtable too, but leads to data.
bool mayBeOverrider(Location function, const Program& program) {
  const Segment* segment = program.image(function.image).segmentAt(function.address);
  const llvm::StringRef name = program.importAt(function);
  return (segment == nullptr || segment->isCode) && name != "__cxa_pure_virtual" &&
         !name.starts_with("_ZTI") && !name.starts_with("_ZTV");
}

}  // namespace

std::vector<Location> Classes::overridersOf(const std::string& className, std::int32_t slot) {
  for (; scanned_ < program_.imageCount(); ++scanned_) {
    scan(scanned_);
  }
  std::vector<Location> found;
  int stepsLeft = kMostClasses;
  if (!program_.isWhole() || !collect({className, 0}, slot, stepsLeft, found)) {
    return {};
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

bool Classes::isVtable(Location location) const {
  return std::ranges::any_of(std::array{kWordSize, -kWordSize}, [&](std::int32_t offset) {
    const Location word = location + offset;
    const std::optional<Location> typeInfo = program_.pointerAt(word);
    return typeInfo && !nameOf(*typeInfo).empty() &&
           program_.image(word.image).numberAt(word.address - kWordSize);
  });
}

bool Classes::collect(const Base& part, std::int32_t slot, int& stepsLeft,
                      std::vector<Location>& found) {
  const Class& type = classes_[part.name];
  if (type.callsJava) {
    return true;
  }
  if (!part.offset || --stepsLeft < 0) {
    return false;
  }
  for (const Vtable& vtable : type.vtables) {
    const std::optional<Location> function = program_.pointerAt(vtable.functions + slot);
    if (vtable.offset == *part.offset && function && mayBeOverrider(*function, program_)) {
      found.push_back(*function);
    }
  }
  return std::ranges::all_of(type.derived, [&](Base derived) {
    if (derived.offset) {
      *derived.offset += *part.offset;
    }
    return collect(derived, slot, stepsLeft, found);
  });
}

llvm::StringRef Classes::kindOf(Location typeInfo) const {
  const std::optional<Location> vtable = program_.pointerAt(typeInfo);
  if (!vtable) {
    return "";
  }
  llvm::StringRef kind = program_.importAt(*vtable);
  if (!kind.consume_front("_ZTV")) {
    // The C++ runtime was linked in, and only its own RTTI tells which vtable this is.
    const std::optional<Location> own = program_.pointerAt(*vtable + -kWordSize);
    const std::optional<Location> name = own ? program_.pointerAt(*own + kWordSize) : std::nullopt;
    kind = name ? program_.image(name->image).textAt(name->address) : "";
  }
  return kind == kNoBases || kind == kOneBase || kind == kManyBases ? kind : "";
}

llvm::StringRef Classes::nameOf(Location typeInfo) const {
  if (llvm::StringRef symbol = program_.importAt(typeInfo); !symbol.empty()) {
    return symbol.consume_front("_ZTI") ? symbol : "";
  }
  const std::optional<Location> name =
      kindOf(typeInfo).empty() ? std::nullopt : program_.pointerAt(typeInfo + kWordSize);
  if (!name) {
    return "";
  }
  llvm::StringRef symbol = program_.importAt(*name);
  // GCC marks the name of a class that only one file can see.
  return symbol.consume_front("_ZTS")
             ? symbol
             : program_.image(name->image).textAt(name->address).ltrim('*');
}

void Classes::scan(std::uint32_t image) {
  const Image& data = program_.image(image);
  for (const auto& [place, target] : data.pointers) {
    const Location word{image, place};
    if (const llvm::StringRef kind = kindOf(word); !kind.empty()) {
      addBases(word, kind);
      continue;
    }
    // A vtable has the distance to the top of the object, the RTTI, and then the functions.
    const std::optional<std::int64_t> toTop = data.numberAt(place - kWordSize);
    if (!toTop || *toTop > 0 || *toTop < -std::int64_t{kFirstImport}) {
      continue;
    }
    if (const llvm::StringRef name = nameOf({image, target}); !name.empty()) {
      classes_[name.str()].vtables.push_back({-*toTop, word + kWordSize});
    }
  }
}

void Classes::addBases(Location typeInfo, llvm::StringRef kind) {
  const std::string name = nameOf(typeInfo).str();
  const auto add = [&](Location word, std::optional<std::int64_t> offset) {
    const std::optional<Location> base = program_.pointerAt(word);
    if (base) {
      classes_[name].callsJava |= nameOf(*base) == kJavaLink;
      std::vector<Base>& derived = classes_[nameOf(*base).str()].derived;
      if (std::ranges::none_of(derived, [&](const Base& known) {
            return known.name == name && known.offset == offset;
          })) {
        derived.push_back({name, offset});
      }
    }
    return base.has_value();
  };
  const Location rest = typeInfo + (2 * kWordSize);
  if (kind == kOneBase) {
    add(rest, 0);
  } else if (kind == kManyBases) {
    // After flags and a count, each base has its RTTI, and its offset above a byte of flags.
    const Image& data = program_.image(typeInfo.image);
    const std::int64_t count = data.numberAt(rest.address).value_or(0) >> 32;
    Location base = rest + kWordSize;
    for (std::int64_t index = 0; index < count; ++index, base = base + (2 * kWordSize)) {
      const auto flags =
          static_cast<std::int32_t>(data.numberAt(base.address + kWordSize).value_or(1));
      if (!add(base, (flags & 1) != 0 ? std::nullopt : std::optional<std::int64_t>(flags >> 8))) {
        break;
      }
    }
  }
}

}  // namespace cxxtract::reader
