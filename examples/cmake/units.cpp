#include "units/units.hpp"

#include <cmath>

double units::roundTo(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale;
}
