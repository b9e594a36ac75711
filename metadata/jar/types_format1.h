// Reads the classes in a types.json of format 1, which version 0.1.0 wrote.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "model/imported_binding.h"

namespace cxxtract {

/// Throws std::invalid_argument, or one of the JSON library's exceptions, if it is damaged.
ImportedClass classFromFormat1(const nlohmann::json& entry);

}  // namespace cxxtract
