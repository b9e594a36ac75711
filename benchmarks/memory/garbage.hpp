// Objects whose Java wrappers say nothing of their size.
#pragma once
#include <memory>
#include <string>
#include <vector>

class Large {
 public:
  Large() : bytes_(1 << 20, 1) {}
  int first() const { return bytes_[0]; }

 private:
  std::vector<char> bytes_;
};

// Too large to stay in Java's fields.
struct Plain {
  double x, y, z, u, v;
};

struct Small {
  std::string name;
  int number;
};

// Deletes its children, which no rule says.
class Parent {
 public:
  void add(Small* child) { children_.emplace_back(child); }

 private:
  std::vector<std::unique_ptr<Small>> children_;
};

inline Plain makePlain(int number) { return {double(number), 0, 0, 0, 0}; }
inline Small makeSmall(int number) { return {"small", number}; }
