// How a library and its functions are recognised. The tool records with these, and the stub library
// compares.
#ifndef CXXTRACT_PLATFORM_ELF_IDENTITY_H
#define CXXTRACT_PLATFORM_ELF_IDENTITY_H

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace cxxtract::platform {

// The hash of DT_GNU_HASH.
inline uint32_t hashOfSymbol(std::string_view name) {
  uint32_t hash = 5381;
  for (const unsigned char letter : name) {
    hash = hash * 33 + letter;
  }
  return hash;
}

// The parts of a library that are the same in its file and in memory.
struct FixedSegments {
  struct Notes {
    std::string_view bytes;
    size_t alignment;
  };

  std::vector<Notes> notes;
  std::vector<std::string_view> readOnly;

  // In hexadecimal: its build ID, or else a digest.
  [[nodiscard]] std::string identity() const {
    for (const Notes& segment : notes) {
      if (const std::string_view id = buildIdIn(segment); !id.empty()) {
        return inHexadecimal(id);
      }
    }
    const uint64_t sum = digest();
    return inHexadecimal({reinterpret_cast<const char*>(&sum), sizeof sum});
  }

 private:
  static std::string_view buildIdIn(const Notes& segment) {
    constexpr uint32_t kBuildId = 3;
    const size_t mask = segment.alignment == 8 ? 7 : 3;
    std::array<uint32_t, 3> header{};
    for (size_t at = 0; at + sizeof header <= segment.bytes.size();) {
      std::memcpy(header.data(), segment.bytes.data() + at, sizeof header);
      const auto [nameSize, valueSize, type] = header;
      const size_t value = (at + sizeof header + nameSize + mask) & ~mask;
      if (type == kBuildId && value <= segment.bytes.size() && nameSize == 4 &&
          segment.bytes.substr(at + sizeof header, 3) == "GNU") {
        return segment.bytes.substr(value, valueSize);
      }
      at = (value + valueSize + mask) & ~mask;
    }
    return {};
  }

  // FNV-1a. Of a large segment it takes samples, since this runs at every launch.
  [[nodiscard]] uint64_t digest() const {
    constexpr uint64_t kPrime = 0x100000001B3;
    constexpr size_t kSample = 4096;
    constexpr size_t kSamples = 32;
    uint64_t sum = 0xCBF29CE484222325;
    for (const std::string_view segment : readOnly) {
      sum = (sum ^ segment.size()) * kPrime;
      const size_t stride = kSample * (1 + segment.size() / (kSample * kSamples));
      for (size_t at = 0; at < segment.size(); at += stride) {
        for (const unsigned char byte : segment.substr(at, kSample)) {
          sum = (sum ^ byte) * kPrime;
        }
      }
    }
    return sum;
  }

  static std::string inHexadecimal(std::string_view bytes) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes) {
      text += {kDigits[byte / 16], kDigits[byte % 16]};
    }
    return text;
  }
};

}  // namespace cxxtract::platform

#endif
