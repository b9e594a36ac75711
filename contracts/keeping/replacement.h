// Whether a keeper lets go of a value when it is given the next.
#pragma once

#include <optional>

#include "contracts/keeping/roles.h"

namespace cxxtract {

/// Given that the call's subject, or with none the library, keeps the operand.
Claim<std::optional<Replacement>> replacementOf(const Roles& call, const Operand& operand);

inline bool keepsLatestOnly(const Roles& call, const Operand& operand) {
  return replacementOf(call, operand).value.has_value();
}

}  // namespace cxxtract
