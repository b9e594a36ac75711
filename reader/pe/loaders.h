// The two kinds of COFF file. Both throw Damaged.
#pragma once

#include <llvm/Object/COFF.h>

#include "reader/code/image.h"

namespace cxxtract::reader {

inline constexpr llvm::StringLiteral kImportSlotPrefix = "__imp_";

/// Without its size, which the two kinds give differently.
Segment segmentOf(const llvm::object::COFFObjectFile& file,
                  const llvm::object::coff_section& section);

void loadDll(const llvm::object::COFFObjectFile& file, Image& image);
void loadCoffObject(const llvm::object::COFFObjectFile& file, Image& image);

}  // namespace cxxtract::reader
