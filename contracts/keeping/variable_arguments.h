// What is kept of C's variable arguments, whose types only a call shows.
#pragma once

#include "model/contract.h"
#include "model/rules.h"

namespace cxxtract {

/// As in `set_option(handle, option, ...)`: the handle or the receiver may keep the latest values
/// for each option, which is the last parameter.
Claim<bool> setsOptionOfHandle(const Function& function, const Rule& rule);

}  // namespace cxxtract
