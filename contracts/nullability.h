// Where null is allowed, and where it has to be refused.
#pragma once

#include "model/call.h"
#include "model/contract.h"
#include "model/stubs.h"

namespace cxxtract {

/// `facts` are those of the call's stub, or null.
void findNullability(const Call& call, const StubFacts* facts, Contract& contract);

}  // namespace cxxtract
