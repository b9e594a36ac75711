#pragma once

#include <stdexcept>

namespace plant {

struct Gauge {
  int read() const { return 3; }  // read
};

struct Valve {
  void open() { throw std::runtime_error("stuck"); }  // open
};

}  // namespace plant
