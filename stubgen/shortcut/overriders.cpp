#include "stubgen/shortcut/overriders.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/Mangle.h>
#include <clang/AST/VTableBuilder.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "stubgen/ir/linkage.h"

namespace cxxtract {
namespace {

constexpr const char* kNote = "cxxtract.overrider";
constexpr int kMostNodesOfLeaf = 400;
constexpr std::int32_t kSlotSize = 8;

void addVirtualCalls(const clang::Stmt& code, std::vector<const clang::CXXMethodDecl*>& methods) {
  const auto* member = llvm::dyn_cast<clang::MemberExpr>(&code);
  const auto* method =
      member == nullptr ? nullptr : llvm::dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
  if (method != nullptr && method->isVirtual() && !member->hasQualifier() &&
      method->getDevirtualizedMethod(member->getBase(), false) == nullptr) {
    methods.push_back(method);
  }
  for (const clang::Stmt* child : code.children()) {
    if (child != nullptr) {
      addVirtualCalls(*child, methods);
    }
  }
}

/// Spares the work of compiling a body that no stub needs, and the errors that it might have.
bool mightBeLeaf(const clang::Stmt* code, int& nodesLeft) {
  if (code == nullptr) {
    return true;
  }
  if (--nodesLeft < 0 || llvm::isa<clang::AsmStmt, clang::CXXNewExpr, clang::CXXThrowExpr>(code)) {
    return false;
  }
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(code)) {
    const clang::FunctionDecl* callee = call->getDirectCallee();
    if (callee == nullptr || callee->hasAttr<clang::TargetAttr>() ||
        (!callee->hasBody() && !callee->isTrivial() && callee->getBuiltinID() == 0) ||
        !mightBeLeaf(callee->getBody(), nodesLeft)) {
      return false;
    }
  }
  return llvm::all_of(code->children(),
                      [&](const clang::Stmt* child) { return mightBeLeaf(child, nodesLeft); });
}

class Noter : public clang::MultiplexConsumer {
 public:
  Noter(std::unique_ptr<clang::ASTConsumer> consumer, clang::CodeGenerator& generator)
      : MultiplexConsumer(std::move(consumer)), generator_(generator) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl* declaration : group) {
      const auto* block = llvm::dyn_cast<clang::LinkageSpecDecl>(declaration);
      if (block != nullptr && !block->hasBraces() && !block->decls_empty()) {
        if (const auto* stub = llvm::dyn_cast<clang::FunctionDecl>(*block->decls_begin())) {
          stubs_.push_back(stub);
        }
      }
    }
    return MultiplexConsumer::HandleTopLevelDecl(group);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    for (const clang::FunctionDecl* stub : stubs_) {
      std::vector<const clang::CXXMethodDecl*> methods;
      if (stub->getBody() != nullptr && !context.getDiagnostics().hasErrorOccurred()) {
        addVirtualCalls(*stub->getBody(), methods);
      }
      if (methods.size() == 1 && isWorthNoting(*methods.front())) {
        note(*stub, *methods.front(), context);
      }
    }
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  static bool isWorthNoting(const clang::CXXMethodDecl& method) {
    int nodesLeft = kMostNodesOfLeaf;
    return !method.isPureVirtual() && !llvm::isa<clang::CXXDestructorDecl>(method) &&
           method.isExternallyVisible() && mightBeLeaf(method.getBody(), nodesLeft);
  }

  void note(const clang::FunctionDecl& stub, const clang::CXXMethodDecl& method,
            clang::ASTContext& context) {
    auto* tables = llvm::dyn_cast<clang::ItaniumVTableContext>(context.getVTableContext());
    llvm::Function* function =
        generator_.GetModule()->getFunction(generator_.GetMangledName(&stub));
    if (tables == nullptr || tables->isRelativeLayout() || function == nullptr) {
      return;
    }
    const clang::CXXRecordDecl* owner = method.getParent();
    const std::uint64_t index = tables->getMethodVTableIndex(method.getCanonicalDecl());
    const unsigned addressPoint =
        tables->getVTableLayout(owner).getAddressPoint({owner, {}}).AddressPointIndex;
    if (!mangler_) {
      mangler_.reset(context.createMangleContext());
    }
    std::string vtable;
    llvm::raw_string_ostream stream(vtable);
    mangler_->mangleCXXVTable(owner, stream);

    llvm::LLVMContext& types = function->getContext();
    const auto offset = [&](std::uint64_t slots) {
      return llvm::ConstantAsMetadata::get(
          llvm::ConstantInt::get(llvm::Type::getInt32Ty(types), slots * kSlotSize));
    };
    function->setMetadata(
        kNote,
        llvm::MDNode::getDistinct(
            types, {llvm::ConstantAsMetadata::get(generator_.GetAddrOfGlobal(&method, false)),
                    llvm::MDString::get(types, vtable), offset(addressPoint), offset(index)}));
  }

  clang::CodeGenerator& generator_;
  std::vector<const clang::FunctionDecl*> stubs_;
  std::unique_ptr<clang::MangleContext> mangler_;
};

}  // namespace

std::unique_ptr<clang::ASTConsumer> notingOverriders(std::unique_ptr<clang::ASTConsumer> consumer,
                                                     clang::CodeGenerator& generator) {
  return std::make_unique<Noter>(std::move(consumer), generator);
}

std::map<std::string, Overrider> takeOverriders(llvm::Module& module) {
  std::map<std::string, Overrider> overriders;
  for (llvm::Function& stub : module) {
    const llvm::MDNode* note = stub.getMetadata(kNote);
    if (note == nullptr) {
      continue;
    }
    const auto offset = [&](unsigned at) {
      return static_cast<std::int32_t>(
          llvm::mdconst::extract<llvm::ConstantInt>(note->getOperand(at))->getSExtValue());
    };
    if (const auto* method =
            llvm::mdconst::dyn_extract_or_null<llvm::Function>(note->getOperand(0))) {
      overriders[stub.getName().str()] = {
          symbolOf(*method), llvm::cast<llvm::MDString>(note->getOperand(1))->getString().str(),
          offset(2), offset(3)};
    }
    stub.setMetadata(kNote, nullptr);
  }
  return overriders;
}

}  // namespace cxxtract
