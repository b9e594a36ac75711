// AArch64 as Linux uses it, by Arm's procedure call standard.
#pragma once

#include "reader/code/processor.h"

namespace cxxtract::reader::arm {

const Processor& aapcs();

}  // namespace cxxtract::reader::arm
