#include "stubgen/ir/dereferences.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include "stubgen/ir/callees.h"

namespace cxxtract {
namespace {

bool pointsInto(const llvm::Value* address, const llvm::Argument& argument) {
  if (address == nullptr) {
    return false;
  }
  const llvm::Value* base = address->stripInBoundsConstantOffsets();
  const auto* cast = llvm::dyn_cast<llvm::IntToPtrInst>(base);
  return (cast != nullptr ? cast->getOperand(0) : base) == &argument;
}

}  // namespace

bool Dereferences::faults(const llvm::Instruction& instruction, const llvm::Argument& argument) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr) {
    return pointsInto(llvm::getLoadStorePointerOperand(&instruction), argument);
  }
  const llvm::Function* callee = visibleCalleeOf(*call);
  for (unsigned at = 0; at < call->arg_size(); ++at) {
    if (pointsInto(call->getArgOperand(at), argument) &&
        (call->getParamDereferenceableBytes(at) > 0 ||
         (callee != nullptr && at < callee->arg_size() && isCertain(*callee->getArg(at))))) {
      return true;
    }
  }
  return false;
}

bool Dereferences::isCertain(const llvm::Argument& argument) {
  // The first entry stands while a recursive function is being judged.
  if (const auto [entry, isNew] = known_.try_emplace(&argument, false); !isNew) {
    return entry->second;
  }
  bool isUsed = false;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen;
  std::vector<const llvm::BasicBlock*> pending{&argument.getParent()->getEntryBlock()};
  while (!pending.empty()) {
    const llvm::BasicBlock* block = pending.back();
    pending.pop_back();
    if (!seen.insert(block).second) {
      continue;
    }
    const llvm::Instruction* last = block->getTerminator();
    if (llvm::any_of(*block,
                     [&](const auto& instruction) { return faults(instruction, argument); })) {
      isUsed = true;
    } else if (llvm::isa<llvm::ReturnInst>(last)) {
      return false;
    } else if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(last)) {
      if (invoke->doesNotReturn()) {
        return false;  // it may be the header's own answer to null
      }
      pending.push_back(invoke->getNormalDest());
    } else {
      llvm::append_range(pending, llvm::successors(block));
    }
  }
  return known_[&argument] = isUsed;
}

}  // namespace cxxtract
