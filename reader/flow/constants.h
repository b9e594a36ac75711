// The pointers that code finds in images.
#pragma once

#include <map>

#include "reader/pointers/summary.h"
#include "reader/program/classes.h"

namespace cxxtract::reader {

/// Null unless the name is a standard function's, and the definition is not a library's own `link`
/// or `send`.
const Summary* summaryByName(llvm::StringRef name, std::optional<Location> definition,
                             const Program& program);

class Constants {
 public:
  Constants(const Program& program, const Classes& classes)
      : program_(program), classes_(classes) {}

  /// An import is followed to its definition, unless it is a function that is known by name.
  Pointer pointerTo(Location location);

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
  [[nodiscard]] Pointer pointerAt(std::optional<Location> definition) const;

  const Program& program_;
  const Classes& classes_;
  std::map<Location, Import> imports_;
};

}  // namespace cxxtract::reader
