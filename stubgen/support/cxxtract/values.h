// What small values need: durations as ticks, and std::move.
#ifndef CXXTRACT_VALUES_H
#define CXXTRACT_VALUES_H

#include <type_traits>
#include <utility>

#include "cxxtract/call.h"

namespace cxxtract {

// A count of ticks crosses as an integer, or as the bits of a double.
template <class Duration>
CXXTRACT_GLUE Duration from_ticks(slot ticks) {
  using rep = typename Duration::rep;
  return Duration(std::is_floating_point<rep>::value ? static_cast<rep>(cxxtract_double(ticks))
                                                     : static_cast<rep>(ticks));
}

template <class Duration>
CXXTRACT_GLUE slot to_ticks(const Duration& duration) {
  return std::is_floating_point<typename Duration::rep>::value
             ? cxxtract_from_double(static_cast<double>(duration.count()))
             : static_cast<slot>(duration.count());
}

}  // namespace cxxtract

#endif
