#include "words.hpp"

#include <sstream>

void Words::add(const std::string& text) {
  std::istringstream words(text);
  for (std::string word; words >> word;) ++counts_[word];
}

std::size_t Words::count(const std::string& word) const { return counts_.at(word); }

void Words::forEach(const std::function<void(const std::string&, std::size_t)>& visit) const {
  for (const auto& [word, count] : counts_) visit(word, count);
}
