// Decides what makes a call safe: lifetimes, lengths, bounds and null.
#pragma once

#include "contracts/holdings/holdings.h"
#include "contracts/lengths/bounds.h"
#include "contracts/rules/rule_book.h"
#include "model/call.h"
#include "model/contract.h"
#include "model/hierarchy.h"
#include "model/stubs.h"

namespace cxxtract {

/// What is known of the library as a whole.
struct Background {
  const RuleBook& rules;
  const HoldingsIndex& holdings;
  const Hierarchy& hierarchy;
};

/// Throws UserError for a rule that does not fit the signature.
DeclaredContract declaredContract(const Signature& signature, const Background& background);

/// Completes a declared contract for one Java form. `facts` are those of its stub, or null.
Contract contractOf(const Call& call, const DeclaredContract& declared, const BoundClass& owner,
                    const Background& background, const StubFacts* facts);

}  // namespace cxxtract
