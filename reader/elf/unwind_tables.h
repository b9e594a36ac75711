// Reads .eh_frame for the extents of functions, and their exception tables for landing pads.
#pragma once

#include <memory>

#include "reader/code/image.h"

namespace cxxtract::reader {

/// `sections` are the starts of the image's .eh_frame sections. Null if one is damaged.
std::unique_ptr<Unwinding> readUnwindTables(const Image& image, llvm::ArrayRef<Address> sections);

}  // namespace cxxtract::reader
