// Where a function gets further forms, so that bulk data can cross in Java's arrays.
#pragma once

#include <cstdint>
#include <optional>

#include "mapping/forms/form.h"
#include "mapping/forms/scalar_types.h"

namespace cxxtract {

/// The elements of a `std::vector` that holds numbers in a row.
std::optional<Scalar> numbersIn(const Type& vector);

bool isVectorOfBytes(const Type& type);

/// A reference or pointer through which a function can give something back.
bool isOutParameter(const Type& type);

enum class ArrayChoice : std::uint8_t {
  None,
  OneType,  // that of a vector's elements, or bytes for `void*`
  AnyType,  // `Object`: one overload serves all arrays, and null still means the segment
};

/// What a parameter takes in the form with arrays. It never draws a call from another overload.
ArrayChoice arrayChoiceFor(const PlanBuilder& builder, const Form& form, size_t index);

bool needsArrayForm(const PlanBuilder& builder, const Form& form);
bool needsTextTwin(const Form& form);
bool needsByteVectorTwin(const Form& form);

}  // namespace cxxtract
