// Decides what makes a call safe: lifetimes, lengths, bounds and null.
#pragma once

#include "contracts/keeping/background.h"
#include "model/call.h"
#include "model/contract.h"

namespace cxxtract {

/// Throws UserError for a rule that does not fit the signature.
DeclaredContract declaredContract(const Signature& signature, const Background& background);

/// Completes a declared contract for one Java form.
Contract contractOf(const Call& call, const DeclaredContract& declared,
                    const Background& background, const CallFacts& facts);

}  // namespace cxxtract
