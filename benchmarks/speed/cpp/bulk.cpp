#include "bulk.hpp"

int lastOfBuffer(const void* data, std::size_t size) {
  return static_cast<const std::uint8_t*>(data)[size - 1];
}

int lastOfVector(const std::vector<std::uint8_t>& bytes) { return bytes.back(); }

const std::vector<std::uint8_t>& mebibyte() {
  static const std::vector<std::uint8_t> bytes(1 << 20, 1);
  return bytes;
}
