#include "tally.hpp"

namespace tally {

void Tally::add(const std::string& word) { ++counts_[word]; }

int Tally::count(const std::string& word) const {
  const auto found = counts_.find(word);
  return found == counts_.end() ? 0 : found->second;
}

}  // namespace tally
