// The numbers that Java's primitives hold.
#pragma once

#include <optional>
#include <string>
#include "model/java.h"
#include "model/type.h"

namespace cxxtract {

/// A bool, an integer up to 64 bits, a float or a double.
struct Scalar {
  std::string as;      // `uint8`
  JavaCode value;      // holds every value: `int`
  JavaCode sameWidth;  // for arrays: `byte`
};

std::optional<Scalar> scalarOf(const Type& type);

}  // namespace cxxtract
