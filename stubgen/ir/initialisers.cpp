#include "stubgen/ir/initialisers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <filesystem>

namespace cxxtract {
namespace {

using Variables = llvm::SmallSetVector<llvm::GlobalVariable*, 2>;

struct Initialiser {
  int priority = 0;
  llvm::Function* function = nullptr;
  llvm::GlobalVariable* key = nullptr;  // an inline or template variable, which has a guard
};

/// Takes the entries out of a list such as `llvm.global_ctors`, one for each variable.
std::vector<Initialiser> takeList(llvm::Module& module, llvm::StringRef name) {
  std::vector<Initialiser> list;
  llvm::GlobalVariable* array = module.getNamedGlobal(name);
  if (array == nullptr) {
    return list;
  }
  for (const llvm::Use& use : array->getInitializer()->operands()) {
    const auto* entry = llvm::cast<llvm::Constant>(use);
    const auto priority =
        static_cast<int>(llvm::cast<llvm::ConstantInt>(entry->getOperand(0))->getSExtValue());
    auto* function = llvm::cast<llvm::Function>(entry->getOperand(1));
    if (!function->getName().starts_with("_GLOBAL__")) {
      list.push_back(
          {priority, function, llvm::dyn_cast<llvm::GlobalVariable>(entry->getOperand(2))});
      continue;
    }
    for (const llvm::Instruction& instruction : llvm::instructions(*function)) {
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        list.push_back({priority, call->getCalledFunction(), nullptr});
      }
    }
  }
  array->eraseFromParent();
  return list;
}

bool isConstructor(const llvm::Function& function) {
  llvm::ItaniumPartialDemangler demangler;
  const std::string name = function.getName().str();
  return !demangler.partialDemangle(name.c_str()) && demangler.isCtorOrDtor();
}

/// The address at which an instruction makes a value, or null.
const llvm::Value* destinationOf(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    return store->getPointerOperand();
  }
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  if (call == nullptr || call->arg_empty()) {
    return nullptr;
  }
  const auto* callee =
      llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
  if (callee != nullptr && callee->getName() == "__cxa_atexit") {
    return call->getArgOperand(1);
  }
  // MinGW registers instead a function that calls the destructor.
  if (callee != nullptr && callee->getName() == "atexit") {
    const auto* cleanup = llvm::dyn_cast<llvm::Function>(call->getArgOperand(0));
    const auto* first = cleanup != nullptr && cleanup->getName().starts_with("__dtor_")
                            ? llvm::dyn_cast<llvm::CallBase>(&cleanup->front().front())
                            : nullptr;
    return first != nullptr && !first->arg_empty() ? first->getArgOperand(0) : nullptr;
  }
  const bool writesFirst = llvm::isa<llvm::MemIntrinsic>(call) || call->hasStructRetAttr() ||
                           (callee != nullptr && isConstructor(*callee));
  return writesFirst ? call->getArgOperand(0) : nullptr;
}

Variables variablesOf(const Initialiser& initialiser, llvm::Module& module) {
  Variables variables;
  if (initialiser.key != nullptr) {
    variables.insert(initialiser.key);
    return variables;
  }
  if (!initialiser.function->getName().starts_with("__cxx_global_var_init")) {
    return variables;
  }
  for (const llvm::Instruction& instruction : llvm::instructions(*initialiser.function)) {
    llvm::SmallVector<const llvm::Value*> objects;
    if (const llvm::Value* destination = destinationOf(instruction)) {
      llvm::getUnderlyingObjects(destination, objects, nullptr, 0);
    }
    for (const llvm::Value* object : objects) {
      if (llvm::isa<llvm::GlobalVariable>(object)) {
        variables.insert(module.getNamedGlobal(object->getName()));
      }
    }
  }
  return variables;
}

/// A function of which the linker keeps one copy, together with its entry in the list. Variables
/// that `areShared` may belong to an imported binding, which has then initialised them.
llvm::Function* wrapOnce(llvm::Function& function, const std::string& name, bool areShared) {
  llvm::Module& module = *function.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  auto* type = llvm::FunctionType::get(builder.getVoidTy(), false);
  auto* wrapper = llvm::Function::Create(type, llvm::Function::LinkOnceODRLinkage, name, module);
  wrapper->setVisibility(llvm::Function::HiddenVisibility);
  wrapper->setComdat(module.getOrInsertComdat(wrapper->getName()));
  auto* start = llvm::BasicBlock::Create(module.getContext(), "", wrapper);
  auto* run = llvm::BasicBlock::Create(module.getContext(), "", wrapper);
  auto* end = llvm::BasicBlock::Create(module.getContext(), "", wrapper);
  builder.SetInsertPoint(start);
  llvm::Value* hasRun = builder.getFalse();
  if (areShared) {
    llvm::GlobalVariable* guard = module.getOrInsertGlobal(name + ".guard", builder.getInt8Ty());
    guard->setInitializer(builder.getInt8(0));
    guard->setLinkage(llvm::GlobalValue::LinkOnceODRLinkage);
    hasRun = builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), guard));
    builder.CreateStore(builder.getInt8(1), guard);
  }
  builder.CreateCondBr(hasRun, end, run);
  builder.SetInsertPoint(run);
  builder.CreateCall(type, &function)->setIsNoInline();
  builder.CreateBr(end);
  builder.SetInsertPoint(end);
  builder.CreateRetVoid();
  return wrapper;
}

DroppedInitialiser describe(const llvm::Function& function, const Variables& variables,
                            const std::string& symbol) {
  llvm::StringRef name = variables.empty() ? function.getName() : variables.front()->getName();
  name.consume_back(".static");
  DroppedInitialiser dropped{.name = llvm::demangle(name),
                             .isOfVariable = !variables.empty(),
                             .missing = llvm::demangle(symbol)};
  if (name.starts_with("__cxx_global_var_init")) {
    dropped.name = "a variable";
    dropped.isOfVariable = true;
  }
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const llvm::DILocation* location = instruction.getDebugLoc();
    if (location != nullptr && location->getLine() != 0) {
      dropped.file =
          std::filesystem::path(location->getDirectory().str()) / location->getFilename().str();
      dropped.line = location->getLine();
      break;
    }
  }
  return dropped;
}

void unifyList(llvm::Module& module, MissingSymbols& missing, llvm::StringRef list,
               decltype(llvm::appendToGlobalCtors) append, std::set<DroppedInitialiser>& dropped) {
  const std::vector<Initialiser> initialisers = takeList(module, list);
  MissingSymbols::Needs needs = missing.find(module);
  size_t anonymous = 0;
  for (const Initialiser& initialiser : initialisers) {
    const Variables variables = variablesOf(initialiser, module);
    if (const std::string symbol = needs.lookup(initialiser.function); !symbol.empty()) {
      dropped.insert(describe(*initialiser.function, variables, symbol));
      for (llvm::GlobalVariable* variable : variables) {
        if (!variable->isDeclaration()) {
          missing.loseVariable(*variable, symbol);
        }
      }
      needs = missing.find(module);
      continue;
    }
    const auto isImported = [](const auto* variable) { return variable->isDeclarationForLinker(); };
    const auto isLocal = [](const auto* variable) { return variable->hasLocalLinkage(); };
    if (!variables.empty() && llvm::all_of(variables, isImported)) {
      continue;
    }
    if (initialiser.key != nullptr || llvm::any_of(variables, isLocal)) {
      append(module, initialiser.function, initialiser.priority, initialiser.key);
      continue;
    }
    // The headers come first in every shard, so counting names their initialisers alike.
    std::string name =
        ("cxxtract." + list).str() + (variables.empty() ? std::to_string(anonymous++) : "");
    for (const llvm::GlobalVariable* variable : variables) {
      name += "." + variable->getName().str();
    }
    const auto isShared = [](const auto* variable) { return variable->hasDefaultVisibility(); };
    llvm::Function* wrapper = wrapOnce(*initialiser.function, name,
                                       !variables.empty() && llvm::all_of(variables, isShared));
    append(module, wrapper, initialiser.priority, wrapper);
  }
}

}  // namespace

std::set<DroppedInitialiser> unifyInitialisers(llvm::Module& module, MissingSymbols& missing) {
  std::set<DroppedInitialiser> dropped;
  unifyList(module, missing, "llvm.global_ctors", llvm::appendToGlobalCtors, dropped);
  unifyList(module, missing, "llvm.global_dtors", llvm::appendToGlobalDtors, dropped);
  return dropped;
}

}  // namespace cxxtract
