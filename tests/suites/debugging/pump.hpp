#pragma once

#include <stdexcept>
#include <string>

#include "valve.hpp"

namespace plant {

inline void checkPressure(int bar) {
  if (bar > 10) throw std::range_error("too much pressure");  // check
}

class Pump : public Valve {
 public:
  explicit Pump(int bar) { checkPressure(bar); }  // constructor

  int start(int bar) {       // start(int)
    int doubled = bar * 2;   // doubling
    checkPressure(doubled);  // checking
    return doubled;
  }
  int start(const std::string& mode) { throw std::invalid_argument(mode); }  // start(string)
  void wait() { throw std::logic_error("no time"); }                         // wait
  int operator+(int) const { throw std::logic_error("no sum"); }             // plus
  Gauge& gauge() { return gauge_; }

  void burst(long address) {
    volatile int* nowhere = reinterpret_cast<int*>(address);
    *nowhere = 1;  // fault
  }

 private:
  Gauge gauge_;
  std::string name_ = "main pump";
};

void undefined();

}  // namespace plant
