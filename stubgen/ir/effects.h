// Whether a function can block or call back, and whether exceptions get out of it.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <cstdint>
#include <vector>

namespace llvm {
class CallBase;
class Function;
class Module;
}  // namespace llvm

namespace cxxtract {

class Effects {
 public:
  explicit Effects(llvm::Module& module);

  /// Whether all of its code is in this module, and it cannot block, call back or loop for ever.
  [[nodiscard]] bool isAllInSight(const llvm::Function& function) const {
    return steps_.contains(&function);
  }

  /// Whether it also ends within microseconds for any arguments, so that the collector can wait.
  [[nodiscard]] bool isCritical(const llvm::Function& function) const;

  /// Whether it may access memory of its caller's that must be aligned to more than 8 bytes.
  [[nodiscard]] bool needsWideAlignment(const llvm::Function& function) const {
    return needsWideAlignment_.contains(&function);
  }

  [[nodiscard]] bool canUnwind(const llvm::Function& function) const {
    return !stopsUnwinding_.contains(&function);
  }

 private:
  /// The most that each function in sight may take, in instructions. It saturates.
  llvm::DenseMap<const llvm::Function*, std::uint64_t> steps_;
  llvm::DenseSet<const llvm::Function*> stopsUnwinding_;
  llvm::DenseSet<const llvm::Function*> needsWideAlignment_;
};

/// The calls that alone keep a function from being critical: it would be, if each were to short
/// machine code, which cannot throw. Empty if there is more in the way.
std::vector<llvm::CallBase*> callsInTheWayOf(llvm::Function& function);

}  // namespace cxxtract
