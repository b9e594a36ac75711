#include "reader/files/loading.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/MathExtras.h>

namespace cxxtract::reader {
namespace {

// An object file's table of addresses lies between it and its imports.
constexpr Address kFirstSlot = kFirstImport - 0x100'0000;
constexpr Address kFirstSection = 0x1000;

}  // namespace

Address addressOrUnknown(std::uint64_t address) {
  return address < kFirstSlot ? address : kUnknownAddress;
}

Address displaced(Address target, std::int64_t offset) {
  if (target >= kFirstImport) {
    return offset < 0 || offset >= kImportSize ? kUnknownAddress : target + offset;
  }
  return target == kUnknownAddress ? target : addressOrUnknown(std::uint64_t{target} + offset);
}

llvm::MutableArrayRef<std::uint8_t> addSegment(Image& image, std::uint64_t start,
                                               std::uint64_t size, Segment segment,
                                               bool isPatched) {
  if (start >= kFirstSlot || size >= kFirstSlot - start) {
    throw Damaged();
  }
  llvm::MutableArrayRef<std::uint8_t> copy;
  if (isPatched) {
    copy = image.allocate(segment.bytes.size());
    llvm::copy(segment.bytes, copy.begin());
    segment.bytes = copy;
  }
  segment.size = size;
  if (size > 0) {
    image.segments[start] = segment;
  }
  return copy;
}

void patch(llvm::MutableArrayRef<std::uint8_t> bytes, std::uint64_t offset, std::uint32_t value) {
  if (bytes.size() < sizeof(value) || offset > bytes.size() - sizeof(value)) {
    throw Damaged();
  }
  llvm::support::endian::write32le(&bytes[offset], value);
}

std::uint32_t distanceTo(Address target, std::int64_t addend, Address place) {
  const bool reachesNextImport = target >= kFirstImport && addend >= kImportSize - (2 * kWordSize);
  return (target == kUnknownAddress || reachesNextImport ? kUnknownAddress
                                                         : target + static_cast<Address>(addend)) -
         place;
}

ObjectLayout::ObjectLayout(Image& image) : image_(image), next_(kFirstSection) {}

std::uint64_t ObjectLayout::place(std::uint64_t size) {
  return std::exchange(next_, llvm::alignTo(next_ + size + 1, 16));
}

Address ObjectLayout::slotFor(Address target) {
  image_.segments[kFirstSlot] = {.size = kFirstImport - kFirstSlot, .isConstant = true};
  const Address slot =
      slots_.try_emplace(target, kFirstSlot + (slots_.size() * kWordSize)).first->second;
  image_.pointers[slot] = target;
  return slot;
}

}  // namespace cxxtract::reader
