// The AArch64 instructions that short code may have, and where they lead.
#pragma once

#include "reader/machine/short_code.h"

namespace cxxtract::reader::arm {

std::optional<Control> controlOf(llvm::ArrayRef<std::uint8_t> bytes, Address address);

}  // namespace cxxtract::reader::arm
