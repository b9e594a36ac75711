// What the reader of code has to know about a call.
#pragma once

#include <optional>

#include "mapping/bind/route.h"

namespace cxxtract {

/// None if the route runs no code, or has no pointer that a contract could be about.
std::optional<CodeQuestion> questionAbout(const Route& route);

}  // namespace cxxtract
