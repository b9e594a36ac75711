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
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/KnownBits.h>

#include <limits>
#include <optional>

#include "stubgen/ir/callees.h"
#include "stubgen/ir/function_sets.h"

namespace cxxtract {
namespace {

using Steps = llvm::DenseMap<const llvm::Function*, std::uint64_t>;

constexpr std::uint64_t kUnbounded = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kMostCriticalSteps = 10'000;
constexpr std::uint64_t kStepsOfMaths = 100;
constexpr std::uint64_t kStepsOfShortCode = 500;

/// The most bytes that a call of `memcpy`, `strlen` or the like may go through.
std::uint64_t mostBytesOf(const llvm::CallBase& call) {
  const llvm::DataLayout& layout = call.getDataLayout();
  const auto* intrinsic = llvm::dyn_cast<llvm::AnyMemIntrinsic>(&call);
  const llvm::Value* length =
      intrinsic != nullptr ? intrinsic->getLength() : call.getArgOperand(call.arg_size() - 1);
  const bool isLength =
      intrinsic != nullptr || length->getType()->isIntegerTy(layout.getPointerSizeInBits());
  return isLength ? llvm::computeKnownBits(length, layout).getMaxValue().getLimitedValue()
                  : kUnbounded;
}

std::uint64_t stepsOf(const llvm::Instruction& instruction, const Steps& known) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr) {
    return 1;
  }
  const llvm::Function& callee = *calleeOf(*call);
  if (llvm::isa<llvm::AnyMemIntrinsic>(call) || goesThroughMemory(callee)) {
    return mostBytesOf(*call);
  }
  return known.lookup_or(&callee, callee.isIntrinsic() ? 1 : kStepsOfMaths);
}

std::uint64_t stepsOf(const llvm::BasicBlock& block, const Steps& known) {
  std::uint64_t steps = 0;
  for (const llvm::Instruction& instruction : block) {
    steps = llvm::SaturatingAdd(steps, stepsOf(instruction, known));
  }
  return steps;
}

/// Nothing if a loop may never end. Each callee is known, or harmless.
std::optional<std::uint64_t> stepsOf(llvm::Function& function, const Steps& known) {
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  if (llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops)) {
    return std::nullopt;
  }
  llvm::DenseMap<const llvm::Loop*, std::uint64_t> rounds;
  if (!loops.empty()) {
    const llvm::TargetLibraryInfoImpl target(function.getParent()->getTargetTriple());
    llvm::TargetLibraryInfo library(target);
    llvm::AssumptionCache assumptions(function);
    llvm::ScalarEvolution evolution(function, library, assumptions, dominators, loops);
    for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
      if (llvm::isa<llvm::SCEVCouldNotCompute>(evolution.getSymbolicMaxBackedgeTakenCount(loop))) {
        return std::nullopt;
      }
      const std::uint64_t own = evolution.getSmallConstantMaxTripCount(loop);
      const std::uint64_t outer = rounds.lookup_or(loop->getParentLoop(), 1);
      rounds[loop] = own == 0 ? kUnbounded : llvm::SaturatingMultiply(own, outer);
    }
  }
  std::uint64_t steps = 0;
  for (const llvm::BasicBlock* block : order) {
    const std::uint64_t times = rounds.lookup_or(loops.getLoopFor(block), 1);
    steps = llvm::SaturatingMultiplyAdd(stepsOf(*block, known), times, steps);
  }
  return steps;
}

bool isHarmless(const llvm::CallBase& call) {
  const llvm::Function* callee = calleeOf(call);
  return callee != nullptr &&
         (callee->isIntrinsic() || isPureComputation(*callee) || isAbort(*callee));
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

bool usesWideAlignment(const llvm::Instruction& instruction, const FunctionSet& known) {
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
  growSet(module, [&](llvm::Function& function, const FunctionSet& inSight) {
    const bool leavesSight = hasCall(function, [&](const llvm::CallBase& call) {
      return !isHarmless(call) && !inSight.contains(visibleCalleeOf(call));
    });
    const auto steps = leavesSight ? std::nullopt : stepsOf(function, steps_);
    return steps && steps_.try_emplace(&function, *steps).second;
  });
  needsWideAlignment_ = growSet(module, [](llvm::Function& function, const FunctionSet& known) {
    return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
      return usesWideAlignment(instruction, known);
    });
  });
  const FunctionSet callsBack =
      growSet(module, [](llvm::Function& function, const FunctionSet& known) {
        return hasCall(function, [&](const llvm::CallBase& call) {
          return isThroughPointer(call) || known.contains(visibleCalleeOf(call));
        });
      });
  stopsUnwinding_ = growSet(module, [&](llvm::Function& function, const FunctionSet& known) {
    return hasCall(function, [&](const llvm::CallBase& call) {
      const llvm::Function* callee = visibleCalleeOf(call);
      return isOutOfSight(call) || known.contains(callee) ||
             ((isThroughPointer(call) || callsBack.contains(callee)) && cannotThrowFrom(call));
    });
  });
}

bool Effects::isCritical(const llvm::Function& function) const {
  return steps_.lookup_or(&function, kUnbounded) <= kMostCriticalSteps;
}

std::vector<llvm::CallBase*> callsInTheWayOf(llvm::Function& function) {
  std::vector<llvm::CallBase*> calls;
  std::uint64_t steps = 0;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> reached{&function.getEntryBlock()};
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> passed;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function)) {
    passed.insert(block);
    if (!reached.contains(block)) {
      continue;
    }
    for (llvm::Instruction& instruction : *block) {
      auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call == nullptr || (isHarmless(*call) && call->doesNotThrow())) {
        steps = llvm::SaturatingAdd(steps, stepsOf(instruction, Steps()));
      } else if (isThroughPointer(*call) || isOutOfSight(*call)) {
        steps = llvm::SaturatingAdd(steps, kStepsOfShortCode);
        calls.push_back(call);
      } else {
        return {};
      }
    }
    for (const llvm::BasicBlock* next : llvm::successors(block)) {
      if (passed.contains(next)) {
        return {};
      }
      if (!next->isEHPad()) {
        reached.insert(next);
      }
    }
  }
  return steps <= kMostCriticalSteps ? calls : std::vector<llvm::CallBase*>();
}

}  // namespace cxxtract
