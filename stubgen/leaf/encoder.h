// Turns a stub's optimised IR into the compact form from which the binder makes bytecode.
#pragma once

#include <string>

namespace llvm {
class Function;
}  // namespace llvm

namespace cxxtract {

/// Empty if the stub is no leaf.
std::string encodeLeaf(const llvm::Function& stub);

}  // namespace cxxtract
