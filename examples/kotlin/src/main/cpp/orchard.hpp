#pragma once

#include <map>
#include <string>

struct Tree {
  int height = 1;
};

class Orchard {
 public:
  Tree& plant(const std::string& name) { return trees_[name]; }

  Tree* _Nullable find(const std::string& name) {
    auto found = trees_.find(name);
    return found == trees_.end() ? nullptr : &found->second;
  }

 private:
  std::map<std::string, Tree> trees_;
};
