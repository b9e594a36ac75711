#include "reader/code/image.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

#include <limits>

namespace cxxtract::reader {

Address Image::import(llvm::StringRef name) {
  constexpr size_t kMost = (std::numeric_limits<std::int32_t>::max() - kFirstImport) / kImportSize;
  if (name.empty() || imports_.size() >= kMost) {
    return kUnknownAddress;
  }
  const auto [entry, isNew] =
      importAddresses_.try_emplace(name, kFirstImport + (imports_.size() * kImportSize));
  if (isNew) {
    imports_.push_back(entry->first());
  }
  return entry->second;
}

llvm::StringRef Image::importAt(Address address) const {
  const size_t index = (address - kFirstImport) / kImportSize;
  return address >= kFirstImport && index < imports_.size() ? imports_[index] : "";
}

const Segment* Image::segmentAt(Address address) const {
  auto segment = segments.upper_bound(address);
  if (segment == segments.begin()) {
    return nullptr;
  }
  --segment;
  return address - segment->first < segment->second.size ? &segment->second : nullptr;
}

llvm::ArrayRef<std::uint8_t> Image::bytesAt(Address address) const {
  auto segment = segments.upper_bound(address);
  if (segment == segments.begin()) {
    return {};
  }
  const auto& [start, found] = *--segment;
  return found.bytes.drop_front(std::min<size_t>(address - start, found.bytes.size()));
}

std::optional<std::int64_t> Image::numberAt(Address address) const {
  const llvm::ArrayRef<std::uint8_t> bytes = bytesAt(address);
  if (bytes.size() < kWordSize || pointers.contains(address)) {
    return std::nullopt;
  }
  return llvm::support::endian::read64le(bytes.data());
}

llvm::StringRef Image::textAt(Address address) const {
  return llvm::toStringRef(bytesAt(address)).split('\0').first;
}

std::optional<Address> Image::pointerAt(Address address) const {
  const auto found = pointers.find(address);
  return found == pointers.end() ? std::nullopt : std::optional(found->second);
}

llvm::MutableArrayRef<std::uint8_t> Image::allocate(size_t size) {
  return storage_.emplace_back(size);
}

}  // namespace cxxtract::reader
