#include "stubgen/ir/linkage.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace cxxtract {
namespace {

using llvm::GlobalValue;

/// Whether each shard would have its own copy, and the copies could be told apart.
bool isFileState(const llvm::GlobalVariable& variable) {
  // The numbers in the names of compound literals and local lambdas differ between shards.
  const bool hasStableName =
      !variable.getName().starts_with(".") && !variable.getName().contains("$_");
  return variable.hasInternalLinkage() && hasStableName &&
         !(variable.isConstant() && variable.hasGlobalUnnamedAddr());
}

void shareAmongShards(llvm::GlobalVariable& variable) {
  variable.setName(variable.getName() + ".static");
  variable.setLinkage(GlobalValue::LinkOnceODRLinkage);
  variable.setVisibility(GlobalValue::HiddenVisibility);
}

/// A library that was loaded before us is bound to its own copy, so ours must not exist.
void importIfProvided(llvm::GlobalVariable& variable, const SymbolTable& symbols) {
  const auto found = symbols.find(symbolOf(variable));
  if (found == symbols.end() || found->second == Provider::Archive ||
      !variable.hasDefaultVisibility() || variable.hasLocalLinkage()) {
    return;
  }
  if (variable.isConstant()) {
    variable.setComdat(nullptr);
    variable.setLinkage(GlobalValue::AvailableExternallyLinkage);
  } else {
    makeDeclaration(variable);
  }
}

}  // namespace

std::string symbolOf(const GlobalValue& value) {
  return GlobalValue::dropLLVMManglingEscape(value.getName()).str();
}

void makeDeclaration(llvm::GlobalVariable& variable) {
  variable.setInitializer(nullptr);
  variable.setComdat(nullptr);
  variable.setLinkage(GlobalValue::ExternalLinkage);
}

std::set<std::string> unifyDefinitions(llvm::Module& module, const std::set<std::string>& stubs,
                                       const SymbolTable& symbols, bool isFirst) {
  if (!isFirst) {
    module.setModuleInlineAsm("");
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (isFileState(variable)) {
      shareAmongShards(variable);
    } else if (!variable.isDeclaration()) {
      importIfProvided(variable, symbols);
    }
  }
  std::set<std::string> kept;
  for (GlobalValue& value : module.global_values()) {
    const std::string symbol = symbolOf(value);
    if (value.isDeclaration() || stubs.contains(symbol)) {
      continue;
    }
    if (value.hasAvailableExternallyLinkage() && !symbols.contains(symbol)) {
      // The header has the body that the library lacks, as with C's plain `inline`.
      value.setLinkage(GlobalValue::LinkOnceODRLinkage);
    } else if (value.hasExternalLinkage()) {
      value.setLinkage(isFirst ? GlobalValue::WeakODRLinkage : GlobalValue::LinkOnceODRLinkage);
    }
    if (isFirst && (value.hasWeakLinkage() || value.hasCommonLinkage())) {
      kept.insert(symbol);
    }
  }
  return kept;
}

std::set<std::string> sharedData(const llvm::Module& module) {
  std::set<std::string> names;
  for (const llvm::GlobalObject& object : module.global_objects()) {
    const auto* function = llvm::dyn_cast<llvm::Function>(&object);
    // What this link imports, a rebuild from the sources defines, and must not hide.
    const bool isShared = function != nullptr
                              ? object.isWeakForLinker() && function->hasAddressTaken()
                              : object.isWeakForLinker() || object.isDeclarationForLinker();
    if (isShared && object.hasDefaultVisibility() && !object.hasGlobalUnnamedAddr() &&
        !object.hasExternalWeakLinkage() && !object.getName().contains("8cxxtract")) {
      names.insert(symbolOf(object));
    }
  }
  return names;
}

}  // namespace cxxtract
