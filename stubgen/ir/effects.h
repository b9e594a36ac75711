// Whether a function can block or call back, and whether exceptions get out of it.
#pragma once

#include <llvm/ADT/DenseSet.h>

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace cxxtract {

class Effects {
 public:
  explicit Effects(llvm::Module& module);

  [[nodiscard]] bool isCritical(const llvm::Function& function) const {
    return critical_.contains(&function);
  }

  /// Whether it may access memory of its caller's that must be aligned to more than 8 bytes.
  [[nodiscard]] bool needsWideAlignment(const llvm::Function& function) const {
    return needsWideAlignment_.contains(&function);
  }

  [[nodiscard]] bool canUnwind(const llvm::Function& function) const {
    return !stopsUnwinding_.contains(&function);
  }

 private:
  llvm::DenseSet<const llvm::Function*> critical_;
  llvm::DenseSet<const llvm::Function*> stopsUnwinding_;
  llvm::DenseSet<const llvm::Function*> needsWideAlignment_;
};

}  // namespace cxxtract
