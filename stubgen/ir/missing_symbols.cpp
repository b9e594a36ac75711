#include "stubgen/ir/missing_symbols.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "stubgen/ir/linkage.h"

namespace cxxtract {
namespace {

/// False for LLVM's own names, and for a copy of the library's code that is only there to inline.
bool isLinked(const llvm::GlobalValue& value) {
  return !value.getName().starts_with("llvm.") && !value.hasAvailableExternallyLinkage();
}

void markUsers(llvm::GlobalValue& missing, const std::string& symbol,
               MissingSymbols::Needs& needs) {
  std::vector<llvm::Value*> pending{&missing};
  while (!pending.empty()) {
    llvm::Value* value = pending.back();
    pending.pop_back();
    if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(value)) {
      value = instruction->getFunction();
    }
    auto* global = llvm::dyn_cast<llvm::GlobalValue>(value);
    if (global == nullptr || (isLinked(*global) && needs.insert({global, symbol}).second)) {
      llvm::append_range(pending, value->users());
    }
  }
}

}  // namespace

MissingSymbols::Needs MissingSymbols::find(llvm::Module& module) const {
  Needs needs;
  for (llvm::GlobalValue& value : module.global_values()) {
    if (!value.isDeclaration() || value.hasExternalWeakLinkage()) {
      continue;
    }
    const std::string symbol = symbolOf(value);
    if (const auto lost = lost_.find(symbol); lost != lost_.end()) {
      markUsers(value, lost->second, needs);
    } else if (!symbols_.contains(symbol)) {
      markUsers(value, symbol, needs);
    }
  }
  return needs;
}

void MissingSymbols::loseVariable(llvm::GlobalVariable& variable, const std::string& symbol) {
  makeDeclaration(variable);
  lost_.emplace(symbolOf(variable), symbol);
}

std::map<std::string, std::string> MissingSymbols::erase(llvm::Module& module) const {
  const Needs needs = find(module);
  llvm::removeFromUsedLists(module, [&](llvm::Constant* used) {
    return needs.contains(llvm::dyn_cast<llvm::GlobalValue>(used));
  });
  std::map<std::string, std::string> erased;
  for (const auto& [value, symbol] : needs) {
    erased.emplace(symbolOf(*value), symbol);
    value->replaceAllUsesWith(llvm::ConstantPointerNull::get(value->getType()));
    value->eraseFromParent();
  }
  return erased;
}

}  // namespace cxxtract
