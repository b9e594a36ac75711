// How something about a call is known.
#pragma once

#include <cstdint>

namespace cxxtract {

/// The strongest first.
enum class Evidence : std::uint8_t { Rule, Attribute, Source, MachineCode, Types, Name, Default };

}  // namespace cxxtract
