// Which parameter says how long another one is, judging by names and types.
#pragma once

#include "model/call.h"
#include "model/contract.h"

namespace cxxtract {

/// Whether a value of this type, or what it points at, could be a length.
bool isCount(const Type& type);

/// Whether a constant such as `ZERO_TERMINATED` names the length -1, for text that ends itself.
Claim<bool> namesTerminatedLength(const Api& api);

/// Adds the lengths of parameters and the ranges among them.
void guessCounts(const Signature& signature, DeclaredContract& contract);

/// As in `const char* text(int index, size_t* length)`, where nothing else could be measured.
Claim<Extent> outLengthOf(const Signature& signature);

/// As in `void* encode(Shape* shape, size_t* size)`, which gives bytes and how many they are.
Claim<Extent> outSizeOf(const Signature& signature);

}  // namespace cxxtract
