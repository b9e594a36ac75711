// The pointers that code finds in images.
#pragma once

#include <map>

#include "reader/pointers/summary.h"
#include "reader/program/classes.h"

namespace cxxtract::reader {

/// Null unless the name is a standard function's, and the definition is not a library's own `link`
/// or `send`.
const Summary* summaryByName(llvm::StringRef name, std::optional<Location> definition,
                             const Program& program, const Convention& convention);

class Constants {
 public:
  Constants(const Program& program, const Classes& classes, const Convention& convention)
      : program_(program), classes_(classes), convention_(convention) {}

  /// An import is followed to its definition, unless it is a function that is known by name.
  Pointer pointerTo(Location location);

  /// A page, or an address that several variables share, tells what it points at once it is moved.
  Pointer settled(Pointer moved);

  /// Through a pointer into an image.
  Pointer load(Pointer place);

  /// Null unless the pointer leads to a function that is known by name.
  const Summary* standardFunctionAt(Pointer function);

  static Location locationOf(Pointer pointer) {
    return {pointer.node.index, static_cast<Address>(pointer.offset)};
  }

 private:
  struct Import {
    Pointer pointer;
    const Summary* summary = nullptr;
  };

  const Import& importAt(Location location);
  const Summary* standardExportAt(Location location);
  [[nodiscard]] Pointer pointerAt(std::optional<Location> definition) const;

  const Program& program_;
  const Classes& classes_;
  const Convention& convention_;
  std::map<Location, Import> imports_;
  std::map<std::uint32_t, std::map<Address, const Summary*>> standardExports_;  // by image
};

}  // namespace cxxtract::reader
