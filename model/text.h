// Work on text that several stages need.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cxxtract {

/// Takes one character from UTF-8 text. If that is malformed, takes one byte and gives nothing.
std::optional<std::uint32_t> takeCodePoint(std::string_view& bytes);

/// Ignores case.
size_t editDistance(std::string_view from, std::string_view to);

/// " Did you mean 'x'?", or nothing if no candidate is near.
std::string suggestion(const std::string& word, const std::vector<std::string>& candidates);

enum class HeaderName : std::uint8_t { Path, OnIncludePath };

/// An #include directive. Throws UserError for a name that none can hold.
std::string includeLine(const std::string& name, HeaderName kind = HeaderName::Path);

constexpr bool isUpperCase(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLowerCase(char c) { return c >= 'a' && c <= 'z'; }

/// A letter, a digit, or a byte of a character outside ASCII.
constexpr bool isAlphanumeric(char c) {
  return isUpperCase(c) || isLowerCase(c) || (c >= '0' && c <= '9') ||
         static_cast<unsigned char>(c) > 127;
}

std::string lowerCase(std::string_view text);
std::string capitalised(std::string text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace cxxtract
