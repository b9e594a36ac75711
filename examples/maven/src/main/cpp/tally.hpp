#pragma once

#include <map>
#include <string>

namespace tally {

/// Counts how often each word is seen.
class Tally {
 public:
  void add(const std::string& word);
  int count(const std::string& word) const;

 private:
  std::map<std::string, int> counts_;
};

}  // namespace tally
