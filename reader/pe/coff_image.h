// Lays out a DLL as Windows would, or a COFF object file as the linker would.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>
#include <optional>

#include "reader/code/processor.h"

namespace cxxtract::reader {

/// The bytes must outlast the image. Null if they are damaged or for another processor.
std::unique_ptr<Image> loadCoff(llvm::StringRef bytes, llvm::StringRef fileName,
                                const Processor& processor);

/// None unless the bytes are a member of an import library, which has no code of its own. Then it
/// is the symbol that the member stands for, or empty.
std::optional<std::string> importedSymbolOf(llvm::StringRef bytes);

}  // namespace cxxtract::reader
