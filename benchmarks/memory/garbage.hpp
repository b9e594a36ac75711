// Objects whose Java wrappers say nothing of their size.
#pragma once
#include <string>
#include <vector>

class Large {
 public:
  Large() : bytes_(1 << 20, 1) {}
  int first() const { return bytes_[0]; }

 private:
  std::vector<char> bytes_;
};

struct Plain {
  double x, y, z;
};

struct Small {
  std::string name;
  int number;
};

inline Plain makePlain(int number) { return {double(number), 0, 0}; }
inline Small makeSmall(int number) { return {"small", number}; }
