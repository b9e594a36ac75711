#pragma once

#include "miles.hpp"

namespace units {

UNITS_API double roundTo(double value, int decimals);

inline double kilometres(double miles) { return roundTo(miles * kMile, UNITS_DECIMALS); }

}  // namespace units
