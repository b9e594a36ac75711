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

}  // namespace cxxtract
