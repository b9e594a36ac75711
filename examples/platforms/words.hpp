#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

/// Counts the words of texts.
class Words {
 public:
  void add(const std::string& text);

  /// Throws std::out_of_range for a word that it has not seen.
  std::size_t count(const std::string& word) const;

  /// Visits them in alphabetical order.
  void forEach(const std::function<void(const std::string& word, std::size_t count)>& visit) const;

 private:
  std::map<std::string, std::size_t> counts_;
};
