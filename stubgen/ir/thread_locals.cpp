#include "stubgen/ir/thread_locals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>

#include "stubgen/ir/callees.h"

namespace cxxtract {
namespace {

bool isThreadLocal(const llvm::Value* value) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
  return variable != nullptr && variable->isThreadLocal() && !variable->isConstant();
}

/// Whether a pointer, or a slot that was made of one, may point into a thread-local variable.
bool pointsIntoOne(const llvm::Value* pointer, const FunctionSet& lenders) {
  llvm::SmallSetVector<const llvm::Value*, 8> sources;
  sources.insert(pointer);
  for (size_t next = 0; next < sources.size(); ++next) {
    const llvm::Value* value = sources[next];
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(value)) {
      if (lenders.contains(calleeOf(*call))) {
        return true;
      }
      if (call->getIntrinsicID() == llvm::Intrinsic::threadlocal_address) {
        sources.insert(call->getArgOperand(0));
      }
    } else if (llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::PHINode, llvm::SelectInst>(
                   value)) {
      sources.insert_range(llvm::cast<llvm::User>(value)->operand_values());
    }
  }
  return llvm::any_of(sources, isThreadLocal);
}

bool writesOne(const llvm::Instruction& instruction, const FunctionSet& lenders) {
  if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    return pointsIntoOne(copy->getRawDest(), lenders);
  }
  return instruction.mayWriteToMemory() &&
         llvm::any_of(instruction.operand_values(), [&](const llvm::Value* operand) {
           return operand->getType()->isPointerTy() && pointsIntoOne(operand, lenders);
         });
}

/// The functions that have such an instruction, or call one that has.
template <typename Predicate>
FunctionSet thoseWith(llvm::Module& module, Predicate isSuch) {
  return growSet(module, [&](llvm::Function& function, const FunctionSet& known) {
    return llvm::any_of(llvm::instructions(function), isSuch) ||
           hasCall(function,
                   [&](const llvm::CallBase& call) { return known.contains(calleeOf(call)); });
  });
}

}  // namespace

ThreadLocals::ThreadLocals(llvm::Module& module) {
  if (llvm::none_of(llvm::make_pointer_range(module.globals()), isThreadLocal)) {
    return;
  }
  users_ = thoseWith(module, [](const llvm::Instruction& instruction) {
    return llvm::any_of(instruction.operand_values(), isThreadLocal);
  });
  lenders_ = growSet(module, [](llvm::Function& function, const FunctionSet& known) {
    return llvm::any_of(function, [&](const llvm::BasicBlock& block) {
      const auto* exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator());
      return exit != nullptr && exit->getReturnValue() != nullptr &&
             pointsIntoOne(exit->getReturnValue(), known);
    });
  });
  writers_ = thoseWith(module, [&](const llvm::Instruction& instruction) {
    return users_.contains(instruction.getFunction()) && writesOne(instruction, lenders_);
  });
}

}  // namespace cxxtract
