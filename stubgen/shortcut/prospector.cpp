#include "stubgen/shortcut/prospector.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "stubgen/ir/callees.h"
#include "stubgen/ir/effects.h"
#include "stubgen/ir/linkage.h"
#include "stubgen/leaf/encoder.h"
#include "stubgen/shortcut/overriders.h"

namespace cxxtract {
namespace {

constexpr const char* kHolder = "cxxtract.overriders";

/// Whether it calls what this slot of the first argument's vtable holds, which it always reads.
bool callsThroughSlot(const llvm::CallBase& call, std::int32_t slot) {
  const llvm::Function& stub = *call.getFunction();
  const auto* callee = llvm::dyn_cast<llvm::LoadInst>(call.getCalledOperand());
  if (callee == nullptr || stub.arg_empty() || !callee->getParent()->isEntryBlock()) {
    return false;
  }
  llvm::APInt offset(64, 0);
  const auto* vtable =
      llvm::dyn_cast<llvm::LoadInst>(callee->getPointerOperand()->stripAndAccumulateConstantOffsets(
          stub.getDataLayout(), offset, true));
  return vtable != nullptr && vtable->getPointerOperand() == stub.getArg(0) && offset == slot;
}

/// Turns the temporaries of an inlined call into values, and drops what nothing uses.
void tidy(llvm::Function& function) {
  llvm::removeUnreachableBlocks(function);
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  llvm::SROAPass(llvm::SROAOptions::PreserveCFG).run(function, analyses);
  for (llvm::BasicBlock& block : function) {
    llvm::SimplifyInstructionsInBlock(&block);
  }
}

/// One that does not may have no instructions, and so the address of another function.
bool mayReturn(const llvm::Function& function) {
  return llvm::any_of(function, [](const llvm::BasicBlock& block) {
    return llvm::isa<llvm::ReturnInst>(block.getTerminator());
  });
}

/// The stub as a leaf, if its call were to this function. Empty if it would be none.
std::string leafWith(llvm::CallBase& call, llvm::Function* overrider) {
  if (overrider == nullptr || !mayReturn(*overrider) || overrider->isInterposable() ||
      overrider->getFunctionType() != call.getFunctionType()) {
    return "";
  }
  llvm::ValueToValueMapTy copies;
  llvm::Function* copy = llvm::CloneFunction(call.getFunction(), copies);
  auto& direct = llvm::cast<llvm::CallBase>(*copies[&call]);
  direct.setCalledFunction(overrider);
  std::string bytecode;
  if (llvm::InlineFunctionInfo unused; llvm::InlineFunction(direct, unused).isSuccess()) {
    tidy(*copy);
    bytecode = encodeLeaf(*copy);
  }
  copy->eraseFromParent();
  return bytecode;
}

bool isDirect(const llvm::CallBase* call) {
  return llvm::isa<llvm::Function>(call->getCalledOperand()) && calleeOf(*call)->isDeclaration();
}

}  // namespace

Prospector::Prospector(llvm::Module& module)
    : module_(module), overriders_(takeOverriders(module)) {
  std::vector<llvm::Constant*> bodies;
  for (const Overrider& overrider : llvm::make_second_range(overriders_)) {
    llvm::Function* function = module.getFunction(overrider.symbol);
    if (function != nullptr && !function->isDeclaration()) {
      bodies.push_back(function);
    }
  }
  llvm::Constant* value = llvm::ConstantStruct::getAnon(module.getContext(), bodies);
  module.getOrInsertGlobal(kHolder, value->getType())->setInitializer(value);
}

Prospects Prospector::find(const std::set<std::string>& stubs) {
  Prospects prospects;
  for (const std::string& name : stubs) {
    const std::vector<llvm::CallBase*> calls = callsInTheWayOf(*module_.getFunction(name));
    const auto known = overriders_.find(name);
    if (llvm::all_of(calls, isDirect)) {
      for (const llvm::CallBase* call : calls) {
        prospects[name].callees.push_back(symbolOf(*calleeOf(*call)));
      }
    } else if (calls.size() == 1 && known != overriders_.end() &&
               callsThroughSlot(*calls.front(), known->second.slot)) {
      prospects[name] = {
          .overrider = known->second,
          .bytecode = leafWith(*calls.front(), module_.getFunction(known->second.symbol))};
    }
  }
  module_.getNamedGlobal(kHolder)->eraseFromParent();
  for (const Overrider& overrider : llvm::make_second_range(overriders_)) {
    if (llvm::Function* function = module_.getFunction(overrider.symbol)) {
      function->removeDeadConstantUsers();
      if (function->use_empty() && function->isDiscardableIfUnused()) {
        function->eraseFromParent();
      }
    }
  }
  return prospects;
}

}  // namespace cxxtract
