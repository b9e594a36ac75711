// Ends a run that is out of time or memory. Clang cannot be interrupted, so the process just exits,
// which the output folder survives as it does a kill.
#pragma once

#include <string_view>

namespace cxxtract {

[[noreturn]] void giveUp(std::string_view cause);

/// Gives up before the kernel would kill this process, or another one, without a word.
void checkMemory();

void giveUpWhenAllocationFails();

}  // namespace cxxtract
