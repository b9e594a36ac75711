// x86-64 as the System V ABI uses it.
#pragma once

#include "reader/code/processor.h"

namespace cxxtract::reader::x86 {

const Processor& systemV();

}  // namespace cxxtract::reader::x86
