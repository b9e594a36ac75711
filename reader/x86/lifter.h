// Lifts x86-64's calls, jumps, the PLT, stack probes and jump tables.
#pragma once

#include <memory>

#include "reader/code/processor.h"

namespace cxxtract::reader::x86 {

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention);

}  // namespace cxxtract::reader::x86
