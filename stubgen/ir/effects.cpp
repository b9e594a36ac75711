#include "stubgen/ir/effects.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "stubgen/ir/callees.h"

namespace cxxtract {
namespace {

using Functions = llvm::DenseSet<const llvm::Function*>;

template <typename Predicate>
bool anyCall(const llvm::Function& function, Predicate predicate) {
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call != nullptr && predicate(*call);
  });
}

/// The least set that holds each function for which `belongs` is true, given the set so far.
template <typename Predicate>
Functions grow(llvm::Module& module, Predicate belongs) {
  Functions set;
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

bool allLoopsEnd(llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  if (backEdges.empty()) {
    return true;
  }
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  if (llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops)) {
    return false;
  }
  const llvm::TargetLibraryInfoImpl target(function.getParent()->getTargetTriple());
  llvm::TargetLibraryInfo library(target);
  llvm::AssumptionCache assumptions(function);
  llvm::ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  return llvm::none_of(loops.getLoopsInPreorder(), [&](const llvm::Loop* loop) {
    return llvm::isa<llvm::SCEVCouldNotCompute>(evolution.getSymbolicMaxBackedgeTakenCount(loop));
  });
}

bool isHarmless(const llvm::CallBase& call) {
  const llvm::Function* callee = calleeOf(call);
  return callee != nullptr && (callee->isIntrinsic() || isPureComputation(callee->getName()) ||
                               isAbort(callee->getName()));
}

bool isThroughPointer(const llvm::CallBase& call) {
  return calleeOf(call) == nullptr && !call.isInlineAsm();
}

bool isOutOfSight(const llvm::CallBase& call) {
  const llvm::Function* callee = calleeOf(call);
  return callee != nullptr && visibleCalleeOf(call) == nullptr && !isHarmless(call) &&
         !isCxxRuntime(callee->getName());
}

bool leadsToTerminate(const llvm::BasicBlock* pad) {
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> seen;
  std::vector<const llvm::BasicBlock*> pending{pad};
  while (!pending.empty()) {
    const llvm::BasicBlock* block = pending.back();
    pending.pop_back();
    if (!seen.insert(block).second) {
      continue;
    }
    for (const llvm::Instruction& instruction : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      const llvm::Function* callee = call == nullptr ? nullptr : calleeOf(*call);
      if (callee != nullptr &&
          llvm::is_contained({"__clang_call_terminate", "_ZSt9terminatev", "__cxa_call_unexpected"},
                             callee->getName())) {
        return true;
      }
    }
    // A second exception from the clean-up is judged at the call that throws it.
    if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(block->getTerminator())) {
      pending.push_back(invoke->getNormalDest());
    } else {
      llvm::append_range(pending, llvm::successors(block));
    }
  }
  return false;
}

bool cannotThrowFrom(const llvm::CallBase& call) {
  if (const auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&call)) {
    return leadsToTerminate(invoke->getUnwindDest());
  }
  return call.doesNotThrow() || call.getFunction()->doesNotThrow();
}

bool isWideArgument(const llvm::Value* pointer, llvm::MaybeAlign alignment) {
  return alignment.valueOrOne() > llvm::Align(sizeof(std::int64_t)) &&
         !llvm::isa<llvm::AllocaInst, llvm::GlobalValue>(llvm::getUnderlyingObject(pointer));
}

bool usesWideAlignment(const llvm::Instruction& instruction, const Functions& known) {
  if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction)) {
    return isWideArgument(pointer, llvm::getLoadStoreAlignment(&instruction));
  }
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return call != nullptr &&
         (known.contains(visibleCalleeOf(*call)) ||
          llvm::any_of(call->args(), [&](const llvm::Use& argument) {
            return isWideArgument(argument, call->getParamAlign(argument.getOperandNo()));
          }));
}

}  // namespace

Effects::Effects(llvm::Module& module) {
  // Growing from nothing leaves out recursion, which may not end.
  critical_ = grow(module, [](llvm::Function& function, const Functions& critical) {
    return !anyCall(function, [&](const llvm::CallBase& call) {
      return !isHarmless(call) && !critical.contains(visibleCalleeOf(call));
    }) && allLoopsEnd(function);
  });
  needsWideAlignment_ = grow(module, [](llvm::Function& function, const Functions& known) {
    return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
      return usesWideAlignment(instruction, known);
    });
  });
  const Functions callsBack = grow(module, [](llvm::Function& function, const Functions& known) {
    return anyCall(function, [&](const llvm::CallBase& call) {
      return isThroughPointer(call) || known.contains(visibleCalleeOf(call));
    });
  });
  stopsUnwinding_ = grow(module, [&](llvm::Function& function, const Functions& known) {
    return anyCall(function, [&](const llvm::CallBase& call) {
      const llvm::Function* callee = visibleCalleeOf(call);
      return isOutOfSight(call) || known.contains(callee) ||
             ((isThroughPointer(call) || callsBack.contains(callee)) && cannotThrowFrom(call));
    });
  });
}

}  // namespace cxxtract
