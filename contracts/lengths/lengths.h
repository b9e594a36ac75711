// Weighs a `length` rule against the guesses.
#pragma once

#include "model/call.h"
#include "model/contract.h"
#include "model/rules.h"

namespace cxxtract {

/// Adds the lengths of the parameters and the result. Throws UserError for a rule that is wrong.
void findLengths(const Signature& signature, const Rule& rule, DeclaredContract& contract);

}  // namespace cxxtract
