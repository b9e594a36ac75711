// The numbers that Java's primitives hold.
#pragma once

#include <optional>
#include <string>
#include "model/cpp_shape.h"
#include "model/java_type.h"
#include "model/type.h"

namespace cxxtract {

/// A bool, an integer up to 64 bits, a float or a double.
struct Scalar {
  CppShape::Base as{};
  Primitive value{};       // holds every value
  Primitive sameWidth{};   // for arrays
  bool isWidened = false;  // on this platform even that has more bits than the C++ type
};

std::optional<Scalar> scalarOf(const Type& type);

/// `Ref.OfInt`: the class of the runtime that specialises `outer` for a primitive.
JavaClassName specialised(const std::string& outer, Primitive primitive);

}  // namespace cxxtract
