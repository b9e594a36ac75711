// How a DLL and its functions are recognised. The tool records with these, and the stub library
// compares.
#ifndef CXXTRACT_PLATFORM_PE_IDENTITY_H
#define CXXTRACT_PLATFORM_PE_IDENTITY_H

#include <cstdint>
#include <string>
#include <string_view>

namespace cxxtract::platform {

// FNV-1a.
inline uint64_t hashOfBytes(std::string_view bytes, uint64_t sum = 0xCBF29CE484222325) {
  for (const unsigned char byte : bytes) {
    sum = (sum ^ byte) * 0x100000001B3;
  }
  return sum;
}

inline uint32_t hashOfExport(std::string_view name) {
  return static_cast<uint32_t>(hashOfBytes(name));
}

// From its file, since the loader changes the image. The start has the linker's checksum and time.
// Of the rest it takes samples, since this runs at every launch.
inline std::string identityOfDll(std::string_view file) {
  constexpr size_t kSample = 4096;
  constexpr size_t kSamples = 64;
  uint64_t sum = hashOfBytes(std::to_string(file.size()));
  const size_t stride = kSample * (1 + file.size() / (kSample * kSamples));
  for (size_t at = 0; at < file.size(); at += stride) {
    sum = hashOfBytes(file.substr(at, kSample), sum);
  }
  return std::to_string(sum);
}

}  // namespace cxxtract::platform

#endif
