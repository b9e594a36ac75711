// How AArch64's registers are numbered in operations.
#pragma once

#include "reader/code/operations.h"

namespace cxxtract::reader::arm {

// x0 to x30 have their own numbers. The zero register is kNoRegister.
inline constexpr Register kLink = 30;
inline constexpr Register kStack = 31;

// A vector register counts as two, one for each word.
inline constexpr Register kFirstVector = 32;
inline constexpr Register kLanes = 2;

// Not zero if the last comparison found a difference.
inline constexpr Register kFlags = kFirstVector + (32 * kLanes);
inline constexpr Register kRegisterCount = kFlags + 1;

// The temporaries.
inline constexpr Register kAddress = kRegisterCount;
inline constexpr Register kFirst = kRegisterCount + 1;
inline constexpr Register kSecond = kRegisterCount + 2;
inline constexpr Register kThird = kRegisterCount + 3;
inline constexpr Register kCase = kRegisterCount + 4;  // from the load of a jump table to its jump
inline constexpr Register kTemporaryCount = 5;

}  // namespace cxxtract::reader::arm
