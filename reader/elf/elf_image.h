// Lays out an ELF file as the linker and the loader would.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

#include "reader/code/processor.h"

namespace cxxtract::reader {

/// A shared library or an object file, whose bytes must outlast the image. Null if it is damaged
/// or for another processor.
std::unique_ptr<Image> loadElf(llvm::StringRef bytes, const Processor& processor);

}  // namespace cxxtract::reader
