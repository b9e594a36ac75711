// Reads .pdata for the extents of functions, and their handlers' tables for landing pads.
#pragma once

#include <memory>

#include "reader/code/image.h"

namespace cxxtract::reader {

std::unique_ptr<Unwinding> readFunctionTables(const Image& image, llvm::ArrayRef<Extent> tables);

}  // namespace cxxtract::reader
