// Lays out a module of LLVM's IR like a library, so that the two can call each other.
#pragma once

#include <memory>

#include "reader/code/processor.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace cxxtract::reader {

/// The image does not need the module afterwards.
std::unique_ptr<Image> loadIr(const llvm::Module& module, const Convention& convention);

}  // namespace cxxtract::reader
