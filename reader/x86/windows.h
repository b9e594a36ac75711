// x86-64 as Windows uses it.
#pragma once

#include "reader/code/processor.h"

namespace cxxtract::reader::x86 {

const Processor& windows();

}  // namespace cxxtract::reader::x86
