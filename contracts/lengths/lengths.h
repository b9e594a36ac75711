// Weighs a `length` rule against the guesses.
#pragma once

#include "contracts/lengths/counters.h"
#include "model/call.h"
#include "model/contract.h"
#include "model/rules.h"

namespace cxxtract {

/// Adds the lengths of the parameters and the result. Throws UserError for a rule that is wrong.
void findLengths(const Signature& signature, const Rule& rule, const Counters& counters,
                 DeclaredContract& contract);

/// The bound of a parameter that is used as an index, unless a rule takes it away.
Claim<Extent> findIndexBound(const Signature& signature, size_t parameter, const Rule& rule,
                             const Counters& counters);

}  // namespace cxxtract
