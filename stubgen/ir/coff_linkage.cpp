#include "stubgen/ir/coff_linkage.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

#include "stubgen/ir/linkage.h"

namespace cxxtract {
namespace {

using llvm::GlobalValue;

/// The other shards' copies of an alias would be weak symbols for sections that are discarded.
void replaceFunctionAliases(llvm::Module& module) {
  for (llvm::GlobalAlias& alias : module.aliases()) {
    if (!alias.isInterposable()) {
      alias.replaceAllUsesWith(alias.getAliasee());
    }
  }
}

/// An alias cannot stand for a declaration.
bool hasAlias(const llvm::Function& function) {
  return llvm::any_of(function.users(), llvm::IsaPred<llvm::GlobalAlias>);
}

void dropBody(llvm::Function& function) {
  function.deleteBody();
  function.setComdat(nullptr);
}

void addFunctionsThatUse(llvm::Value& value, std::set<llvm::Function*>& functions) {
  for (llvm::User* user : value.users()) {
    if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(user)) {
      functions.insert(instruction->getFunction());
    } else if (llvm::isa<llvm::ConstantExpr>(user)) {
      addFunctionsThatUse(*user, functions);
    }
  }
}

/// A DLL that exports an inline function keeps its static variables to itself. So that there is
/// one of each, the DLL's function must be the one that runs.
void callDllForItsStatics(llvm::Module& module, const SymbolTable& symbols) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (!variable.getName().starts_with("_ZZ") || variable.isConstant() ||
        symbols.contains(symbolOf(variable))) {
      continue;
    }
    std::set<llvm::Function*> users;
    addFunctionsThatUse(variable, users);
    for (llvm::Function* function : users) {
      const auto found = symbols.find(symbolOf(*function));
      if (found != symbols.end() && found->second == Provider::SharedLibrary &&
          !hasAlias(*function)) {
        dropBody(*function);
      }
    }
  }
}

/// A thread on Windows starts with the precision of `double` in the registers for `long double`.
/// A MinGW program raises it before main, but a DLL does not.
void raiseFloatingPrecision(llvm::Function& stub) {
  constexpr uint16_t kControlWord = 0x37F;
  llvm::IRBuilder<> builder(&*stub.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  llvm::GlobalVariable* word =
      stub.getParent()->getOrInsertGlobal("cxxtract.precision", builder.getInt16Ty());
  word->setInitializer(builder.getInt16(kControlWord));
  word->setConstant(true);
  word->setLinkage(GlobalValue::PrivateLinkage);
  auto* type = llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false);
  builder.CreateCall(llvm::InlineAsm::get(type, "fldcw $0", "*m,~{fpcr},~{memory}", true), {word})
      ->addParamAttr(0, llvm::Attribute::get(stub.getContext(), llvm::Attribute::ElementType,
                                             builder.getInt16Ty()));
}

void importIfInDll(GlobalValue& value, const SymbolTable& symbols) {
  const auto found = symbols.find(symbolOf(value));
  if (found == symbols.end() || found->second != Provider::SharedLibrary) {
    return;
  }
  if (value.hasExternalWeakLinkage()) {
    // A weak reference takes nothing from an import library.
    value.setLinkage(GlobalValue::ExternalLinkage);
  }
  value.setVisibility(GlobalValue::DefaultVisibility);
  value.setDSOLocal(false);
  // The linker imports the control block of a thread-local variable by itself.
  if (!value.isThreadLocal()) {
    value.setDLLStorageClass(GlobalValue::DLLImportStorageClass);
  }
}

/// A COMDAT goes by the name of a symbol in it, which may have been renamed or erased.
void assignComdats(llvm::Module& module) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    if (!object.isDeclarationForLinker() && object.isWeakForLinker() &&
        !object.hasCommonLinkage()) {
      object.setComdat(module.getOrInsertComdat(object.getName()));
    }
  }
  for (llvm::GlobalObject& object : module.global_objects()) {
    const GlobalValue* key =
        object.hasComdat() ? module.getNamedValue(object.getComdat()->getName()) : nullptr;
    if (key == nullptr || key->getComdat() != object.getComdat() ||
        object.isDeclarationForLinker()) {
      object.setComdat(nullptr);
    }
  }
}

/// The linker drops an initialiser along with its key, unless a section that it keeps uses that.
void keepInitialisers(llvm::Module& module) {
  std::vector<llvm::Constant*> keys;
  for (const char* name : {"llvm.global_ctors", "llvm.global_dtors"}) {
    if (const llvm::GlobalVariable* list = module.getNamedGlobal(name)) {
      for (const llvm::Use& entry : list->getInitializer()->operands()) {
        auto* key = llvm::dyn_cast_or_null<GlobalValue>(
            llvm::cast<llvm::Constant>(entry)->getAggregateElement(2));
        if (key != nullptr && !key->isDeclarationForLinker()) {
          keys.push_back(key);
        }
      }
    }
  }
  if (keys.empty()) {
    return;
  }
  llvm::Constant* value = llvm::ConstantStruct::getAnon(keys);
  llvm::GlobalVariable* holder = module.getOrInsertGlobal("cxxtract.keys", value->getType());
  holder->setInitializer(value);
  holder->setConstant(true);
  holder->setLinkage(GlobalValue::InternalLinkage);
  holder->setSection(".rdata$keys");
}

/// Type information is left out: on Windows it is compared by name.
void exportSharedVariables(llvm::Module& module) {
  std::string directives;
  for (const std::string& name : sharedData(module)) {
    const llvm::GlobalVariable* variable = module.getNamedGlobal(name);
    if (variable != nullptr && !variable->isDeclarationForLinker() && !name.starts_with("_ZT")) {
      directives += " -export:\"" + std::string(variable->isThreadLocal() ? "__emutls_v." : "") +
                    name + "\",data";
    }
  }
  // Those of `#pragma comment` go, since the libraries are the ones that the user named.
  llvm::NamedMDNode* options = module.getOrInsertNamedMetadata("llvm.linker.options");
  options->clearOperands();
  if (!directives.empty()) {
    llvm::LLVMContext& context = module.getContext();
    options->addOperand(llvm::MDNode::get(context, llvm::MDString::get(context, directives)));
  }
}

}  // namespace

void yieldToLinkedCode(llvm::Module& module, const SymbolTable& symbols) {
  replaceFunctionAliases(module);
  callDllForItsStatics(module, symbols);
  const auto yields = [&](const GlobalValue& value) {
    const auto found = symbols.find(symbolOf(value));
    return found != symbols.end() && found->second != Provider::SharedLibrary &&
           !value.isDeclaration() && (value.hasExternalLinkage() || value.hasWeakAnyLinkage());
  };
  for (llvm::GlobalAlias& alias : llvm::make_early_inc_range(module.aliases())) {
    if (alias.use_empty() && yields(alias)) {
      alias.eraseFromParent();
    }
  }
  for (llvm::Function& function : module) {
    if (yields(function) && !hasAlias(function)) {
      dropBody(function);
    }
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (yields(variable)) {
      makeDeclaration(variable);
    }
  }
  for (GlobalValue& value : module.global_values()) {
    value.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  }
}

void prepareForCoff(llvm::Module& module, const std::set<std::string>& stubs,
                    const SymbolTable& symbols) {
  for (const std::string& name : stubs) {
    if (llvm::Function* stub = module.getFunction(name)) {
      raiseFloatingPrecision(*stub);
    }
  }
  for (GlobalValue& value : module.global_values()) {
    if (value.isDeclarationForLinker()) {
      importIfInDll(value, symbols);
    }
  }
  assignComdats(module);
  keepInitialisers(module);
  exportSharedVariables(module);
}

}  // namespace cxxtract
