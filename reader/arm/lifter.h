// Lifts AArch64's calls, jumps, the PLT and the calls that find a thread's variables.
#pragma once

#include <memory>

#include "reader/code/processor.h"

namespace cxxtract::reader::arm {

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention);

}  // namespace cxxtract::reader::arm
