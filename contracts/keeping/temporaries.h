// Parameters that Java passes as mere values, though C++ may hold on to their address.
#pragma once

#include "contracts/holdings/holdings.h"
#include "model/call.h"
#include "model/contract.h"
#include "model/rules.h"

namespace cxxtract {

/// Adds the parameters that have to outlive the call.
void findOutliving(const Signature& signature, const Rule& rule, const HoldingsIndex& holdings,
                   DeclaredContract& contract);

/// Whether a function wrapper that owns nothing is for one call only. `taker` may be null.
Claim<bool> isLentForCall(const Record& wrapper, const Declaration* taker, bool constructs,
                          const HoldingsIndex& holdings);

}  // namespace cxxtract
