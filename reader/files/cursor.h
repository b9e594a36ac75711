// Reads the numbers of tables for exceptions, which are in DWARF's encodings.
#pragma once

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/DebugInfo/DWARF/LowLevel/DWARFDataExtractorSimple.h>

#include "reader/code/image.h"

namespace cxxtract::reader {

/// Reads on from an address. Past the end of the segment it gives zeros, and is no longer good.
class Cursor {
 public:
  Cursor(const Image& image, Address start)
      : data_(image.bytesAt(start), true, kWordSize), start_(start) {}

  [[nodiscard]] bool isGood() const { return isGood_; }
  [[nodiscard]] bool isAtEnd() const { return offset_ >= data_.size(); }
  [[nodiscard]] std::uint64_t address() const { return start_ + offset_; }
  void moveTo(std::uint64_t address) {
    offset_ = address - start_;
    isGood_ &= offset_ <= data_.size();
  }

  std::uint8_t byte() {
    return advanced(offset_, [&] { return data_.getU8(&offset_); });
  }
  std::uint32_t word() {
    return advanced(offset_, [&] { return data_.getU32(&offset_); });
  }
  std::uint64_t number() {
    return advanced(offset_, [&] { return data_.getULEB128(&offset_); });
  }
  llvm::StringRef text() { return data_.getCStrRef(&offset_); }

  /// A null pointer stays null, whatever it is relative to.
  std::uint64_t pointer(std::uint8_t encoding) {
    const std::uint64_t place = address();
    const std::uint64_t value = advanced(
        offset_, [&] { return data_.getEncodedPointer(&offset_, encoding, place).value_or(0); });
    return (encoding & 0x70) == llvm::dwarf::DW_EH_PE_pcrel && value == place ? 0 : value;
  }

 private:
  template <class Read>
  std::uint64_t advanced(std::uint64_t before, Read read) {
    const std::uint64_t value = read();
    isGood_ &= offset_ != before;
    return value;
  }

  llvm::DWARFDataExtractorSimple data_;
  std::uint64_t start_;
  std::uint64_t offset_ = 0;
  bool isGood_ = true;
};

}  // namespace cxxtract::reader
