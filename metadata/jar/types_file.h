// The list of types that each JAR carries, for the bindings that import it.
#pragma once

#include <string>

#include "model/imported_binding.h"
#include "model/plan.h"

namespace cxxtract {

inline constexpr const char* kTypesFile = "types.json";

std::string printTypes(const Plan& plan);

/// Takes the text of any format up to today's. Throws UserError, which names `jar`, for any other.
ImportedBinding parseTypes(const std::string& text, const std::string& jar);

/// Throws UserError unless the JAR is a binding for that platform.
ImportedBinding readTypes(const std::string& jar, const std::string& platform);

}  // namespace cxxtract
