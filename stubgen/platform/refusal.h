// The error for a file that cannot be read as a library.
#pragma once

#include <fmt/format.h>
#include <llvm/Support/Error.h>

#include "model/basics.h"
#include "stubgen/platform/binary.h"

namespace cxxtract {

[[noreturn]] inline void refuse(const Binary& binary, const std::string& why) {
  throw UserError(
      fmt::format("{} cannot be linked: {}. Name a shared library (.so or .dll), a static one (.a "
                  "or .lib) or an object file.",
                  binary.path.native(), why));
}

template <typename T>
T orRefuse(const Binary& binary, llvm::Expected<T> value) {
  if (!value) {
    refuse(binary, llvm::toString(value.takeError()));
  }
  return std::move(*value);
}

}  // namespace cxxtract
