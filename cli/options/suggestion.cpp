#include "cli/options/suggestion.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

namespace cxxtract {

std::string suggestion(const std::string& word, const std::vector<std::string>& candidates) {
  const std::string* nearest = nullptr;
  unsigned limit = 2 + (word.size() / 3);
  for (const std::string& candidate : candidates) {
    const unsigned distance =
        llvm::StringRef(word).edit_distance_insensitive(candidate, true, limit);
    if (distance < limit) {
      limit = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : fmt::format(" Did you mean '{}'?", *nearest);
}

}  // namespace cxxtract
