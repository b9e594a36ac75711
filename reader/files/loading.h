// What the loaders of all file formats share.
#pragma once

#include <llvm/Support/Error.h>

#include <map>

#include "reader/code/image.h"

namespace cxxtract::reader {

/// Thrown within a loader, which then gives no image.
struct Damaged {};

template <class T>
T checked(llvm::Expected<T> value) {
  if (!value) {
    llvm::consumeError(value.takeError());
    throw Damaged();
  }
  return std::move(*value);
}

/// For a number from a file, which may lie beyond any image.
Address addressOrUnknown(std::uint64_t address);

/// An address in the image, or one that stands for an import, with an offset.
Address displaced(Address target, std::int64_t offset);

/// Gives the segment's own copy of its bytes, if `isPatched`.
llvm::MutableArrayRef<std::uint8_t> addSegment(Image& image, std::uint64_t start,
                                               std::uint64_t size, Segment segment, bool isPatched);

/// Writes 32 bits, `offset` bytes into `bytes`.
void patch(llvm::MutableArrayRef<std::uint8_t> bytes, std::uint64_t offset, std::uint32_t value);

/// What 32 bits at `place` must hold to lead to the target.
std::uint32_t distanceTo(Address target, std::int64_t addend, Address place);

/// Does for an object file what the linker would.
class ObjectLayout {
 public:
  explicit ObjectLayout(Image& image);

  /// Where the next section goes.
  std::uint64_t place(std::uint64_t size);

  /// A constant word that holds the target.
  Address slotFor(Address target);

 private:
  Image& image_;
  std::uint64_t next_;
  std::map<Address, Address> slots_;
};

}  // namespace cxxtract::reader
