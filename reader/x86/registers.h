// How x86-64's registers are numbered in operations.
#pragma once

#include "reader/code/operations.h"

namespace cxxtract::reader::x86 {

// The general ones have the numbers of their encoding.
inline constexpr Register kRax = 0;
inline constexpr Register kRcx = 1;
inline constexpr Register kRdx = 2;
inline constexpr Register kRsp = 4;
inline constexpr Register kRbp = 5;
inline constexpr Register kRsi = 6;
inline constexpr Register kRdi = 7;
inline constexpr Register kR8 = 8;
inline constexpr Register kR9 = 9;
inline constexpr Register kR10 = 10;
inline constexpr Register kR11 = 11;

// A vector register counts as three: its first word, its second, and all the others together.
inline constexpr Register kFirstVector = 16;
inline constexpr Register kLanes = 3;

// Not zero if the last comparison found a difference.
inline constexpr Register kFlags = kFirstVector + (32 * kLanes);
inline constexpr Register kRegisterCount = kFlags + 1;

inline constexpr Register kTemporaryCount = 4;

}  // namespace cxxtract::reader::x86
