// Follows pointers through one function, along all its paths, until nothing more is learnt.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "reader/flow/constants.h"

namespace cxxtract::reader {

struct Surroundings {
  const Program& program;
  const Convention& convention;
  Constants& constants;
  /// What either gives is valid until it is asked again.
  llvm::function_ref<const Summary&(Pointer function, const ConstantArguments& constants)>
      summaryOfFunction;
  /// Set if the function only calls a virtual method on its first argument.
  llvm::function_ref<const Summary&(std::int32_t offset)> summaryOfOverriders;
};

struct WalkResult {
  Summary summary;
  bool isWhole = false;  // else some code was not understood, or there was too much
  size_t steps = 0;
};

WalkResult walk(Location function, const ConstantArguments& constants,
                const Surroundings& surroundings);

}  // namespace cxxtract::reader
