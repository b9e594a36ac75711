// Finds the functions of a module that have some property, by themselves or through their callees.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace cxxtract {

using FunctionSet = llvm::DenseSet<const llvm::Function*>;

template <typename Predicate>
bool hasCall(const llvm::Function& function, Predicate predicate) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call != nullptr && predicate(*call);
  });
}

/// The least set that holds each function for which `belongs` is true, given the set so far.
template <typename Predicate>
FunctionSet growSet(llvm::Module& module, Predicate belongs) {
  FunctionSet set;
  for (bool grew = true; grew;) {
    grew = false;
    // Clang emits callees after their callers, so this order settles in few passes.
    for (llvm::Function& function : llvm::reverse(module)) {
      if (!function.isDeclaration() && !set.contains(&function) && belongs(function, set)) {
        set.insert(&function);
        grew = true;
      }
    }
  }
  return set;
}

}  // namespace cxxtract
