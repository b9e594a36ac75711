// What the code in sight does with thread-local variables.
#pragma once

#include "stubgen/ir/function_sets.h"

namespace cxxtract {

class ThreadLocals {
 public:
  explicit ThreadLocals(llvm::Module& module);

  [[nodiscard]] bool areUsedBy(const llvm::Function& function) const {
    return users_.contains(&function);
  }

  [[nodiscard]] bool areWrittenBy(const llvm::Function& function) const {
    return writers_.contains(&function);
  }

  /// Whether its result may be an address within one.
  [[nodiscard]] bool areReturnedBy(const llvm::Function& function) const {
    return lenders_.contains(&function);
  }

 private:
  FunctionSet users_;
  FunctionSet writers_;
  FunctionSet lenders_;
};

}  // namespace cxxtract
