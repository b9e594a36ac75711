// The calls that a leaf may make: those with an exact equal in Java.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Intrinsics.h>

#include "stubgen/leaf/scalars.h"

namespace cxxtract::leaf {

/// One lane of a call. Throws NotALeaf for an intrinsic that is not on the list.
Scalar lowerIntrinsic(Graph& graph, llvm::Intrinsic::ID intrinsic, llvm::ArrayRef<Scalar> arguments,
                      unsigned resultWidth);

}  // namespace cxxtract::leaf
