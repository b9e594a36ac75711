// Cuts x86-64 code into blocks: calls, jumps, the PLT and jump tables.
#pragma once

#include <memory>

#include "reader/code/processor.h"

namespace cxxtract::reader::x86 {

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention);

}  // namespace cxxtract::reader::x86
