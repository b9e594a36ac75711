// Reads the record of what a binding relies on, and words what has changed.
#ifndef CXXTRACT_PLATFORM_RELIANCE_TEXT_H
#define CXXTRACT_PLATFORM_RELIANCE_TEXT_H

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>

namespace cxxtract::platform {

// Takes what comes before the separator, and drops the separator.
inline std::string_view take(std::string_view& text, std::string_view separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(first.size() + separator.size(), text.size()));
  return first;
}

inline long long takeNumber(std::string_view& line) {
  return std::strtoll(take(line, " ").data(), nullptr, 10);
}

inline std::string demangled(std::string_view symbol) {
  std::string name(symbol);
  if (char* text = name.starts_with("_Z")
                       ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                       : nullptr) {
    name = text;
    std::free(text);
  }
  return name;
}

inline std::string describeMove(std::string_view vtable, std::string_view kind) {
  return demangled(vtable) + " shows that a " +
         (kind == "method" ? "virtual method" : "base class") + " has moved";
}

// Empty if there is no difference.
inline std::string describeMisfit(const std::string& library, const std::string& difference) {
  return difference.empty()
             ? ""
             : library + " is not the version that the binding was made for: " + difference +
                   ". Install that version, or bind again";
}

}  // namespace cxxtract::platform

#endif
