// Where the pointers in one function may end up.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SparseBitVector.h>

#include <vector>

namespace llvm {
class Function;
}  // namespace llvm

namespace cxxtract {

/// Memory falls into numbered places: a few fixed ones, two for each argument, and then one for
/// each local or allocation.
namespace place {

constexpr unsigned kResult = 0;     // holds what the function returns
constexpr unsigned kUnseen = 1;     // holds what code out of sight was given
constexpr unsigned kElsewhere = 2;  // globals, and memory of unknown origin
constexpr unsigned kNew = 3;        // in a summary, all that the function allocates
constexpr unsigned kFirstArgument = 4;

/// What an argument points at.
constexpr unsigned of(unsigned argument) { return kFirstArgument + (2 * argument); }

/// All that can be reached from there.
constexpr unsigned behind(unsigned argument) { return of(argument) + 1; }

constexpr unsigned argumentOf(unsigned place) { return (place - kFirstArgument) / 2; }

}  // namespace place

using Places = llvm::SparseBitVector<>;

/// For each place that callers can see, the places that the function may store pointers to in it.
using FlowSummary = std::vector<Places>;

/// Gives null for a function that cannot be followed.
using SummaryLookup = llvm::function_ref<const FlowSummary*(const llvm::Function&)>;

/// Ignores the order of instructions and the offsets within a place.
FlowSummary summariseFlow(const llvm::Function& function, SummaryLookup lookup);

}  // namespace cxxtract
