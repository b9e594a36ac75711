#include "stubgen/ir/type_info.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace cxxtract {
namespace {

constexpr llvm::StringLiteral kPrefix = "_ZTI";

/// A `__class_type_info`: the address of its vtable's functions, and the mangled name.
llvm::Constant* standInFor(llvm::GlobalVariable& missing) {
  llvm::Module& module = *missing.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Constant* vtable = llvm::ConstantExpr::getGetElementPtr(
      builder.getPtrTy(),
      module.getOrInsertGlobal("_ZTVN10__cxxabiv117__class_type_infoE", builder.getPtrTy()),
      builder.getInt64(2));
  llvm::Constant* name =
      builder.CreateGlobalString(missing.getName().drop_front(kPrefix.size()), "", 0, &module);
  llvm::Constant* value = llvm::ConstantStruct::getAnon({vtable, name});
  llvm::GlobalVariable* standIn =
      module.getOrInsertGlobal((missing.getName() + ".stand_in").str(), value->getType());
  standIn->setInitializer(value);
  standIn->setConstant(true);
  standIn->setLinkage(llvm::GlobalValue::PrivateLinkage);
  return standIn;
}

}  // namespace

void supplyBaseTypeInfo(llvm::Module& module, const SymbolTable& symbols) {
  for (llvm::GlobalVariable& info : module.globals()) {
    const auto* fields = info.getName().starts_with(kPrefix) && info.hasInitializer()
                             ? llvm::dyn_cast<llvm::ConstantStruct>(info.getInitializer())
                             : nullptr;
    if (fields == nullptr) {
      continue;
    }
    std::vector<llvm::Constant*> values;
    for (llvm::Value* field : fields->operands()) {
      auto* base = llvm::dyn_cast<llvm::GlobalVariable>(field);
      const bool isMissing = base != nullptr && base->isDeclaration() &&
                             base->getName().starts_with(kPrefix) &&
                             !symbols.contains(base->getName().str());
      values.push_back(isMissing ? standInFor(*base) : llvm::cast<llvm::Constant>(field));
    }
    info.setInitializer(llvm::ConstantStruct::get(fields->getType(), values));
  }
}

}  // namespace cxxtract
