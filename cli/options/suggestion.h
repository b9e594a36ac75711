// Helps with a misspelt name.
#pragma once

#include <string>
#include <vector>

namespace cxxtract {

/// " Did you mean 'x'?", or nothing if no candidate is near.
std::string suggestion(const std::string& word, const std::vector<std::string>& candidates);

}  // namespace cxxtract
