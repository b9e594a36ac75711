#include "stubgen/compile/salvage.h"

#include <clang/AST/Mangle.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Sema/Sema.h>
#include <llvm/IR/Module.h>

#include <functional>

namespace cxxtract {
namespace {

using Context = clang::Sema::CodeSynthesisContext;

/// Callers then compile as if nothing were wrong, and Clang does not try the body again.
void dropBody(clang::FunctionDecl& function) {
  function.setInvalidDecl(false);
  function.setBody(nullptr);
  function.setHasSkippedBody();
}

/// Clang's generator ignores what it is told after an error, so this holds that back until the end.
class Salvager : public clang::MultiplexConsumer {
 public:
  Salvager(std::unique_ptr<clang::ASTConsumer> generator, std::vector<UnitError>& errors)
      : MultiplexConsumer(std::move(generator)), errors_(errors) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    noteErrors();
    for (clang::Decl* declaration : group) {
      clang::FunctionDecl* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (spoiled_.contains(function)) {
        dropBody(*function);
      } else if (declaration->isInvalidDecl()) {
        isHopeless_ = true;
        noteSilentFailure(function);
      }
    }
    pass([=, this] { MultiplexConsumer::HandleTopLevelDecl(group); });
    return true;
  }

  void HandleInterestingDecl(clang::DeclGroupRef group) override {
    pass([=, this] { MultiplexConsumer::HandleInterestingDecl(group); });
  }

  void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
    pass([=, this] { MultiplexConsumer::HandleInlineFunctionDefinition(function); });
  }

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    pass([=, this] { MultiplexConsumer::HandleTagDeclDefinition(tag); });
  }

  void HandleTagDeclRequiredDefinition(const clang::TagDecl* tag) override {
    pass([=, this] { MultiplexConsumer::HandleTagDeclRequiredDefinition(tag); });
  }

  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
    pass([=, this] { MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(variable); });
  }

  void CompleteTentativeDefinition(clang::VarDecl* variable) override {
    pass([=, this] { MultiplexConsumer::CompleteTentativeDefinition(variable); });
  }

  void HandleVTable(clang::CXXRecordDecl* record) override {
    pass([=, this] { MultiplexConsumer::HandleVTable(record); });
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    noteErrors();
    if (!spoiled_.empty() && !isHopeless_ && !context.getDiagnostics().hasFatalErrorOccurred()) {
      for (clang::FunctionDecl* function : spoiled_) {
        dropBody(*function);
      }
      context.getDiagnostics().Reset(/*soft=*/true);
      isReleased_ = true;
      for (const auto& call : held_) {
        call();
      }
    }
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  /// Clang says nothing of a function that fails for using what has failed before. Its stubs would
  /// come to light only one attempt at a time.
  void noteSilentFailure(const clang::FunctionDecl* function) {
    if (function != nullptr && function->isTemplateInstantiation() && !errors_.empty()) {
      errors_.push_back({.message = "it uses a template that does not compile with these arguments",
                         .requestedAt = function->getPointOfInstantiation(),
                         .beingDefined = {function}});
    }
  }

  void noteErrors() {
    for (; noted_ < errors_.size(); ++noted_) {
      if (clang::FunctionDecl* function = errors_[noted_].confinedTo) {
        spoiled_.insert(function);
      } else {
        isHopeless_ = true;
      }
    }
  }

  void pass(std::function<void()> call) {
    if (errors_.empty() || isReleased_) {
      call();
    } else {
      held_.push_back(std::move(call));
    }
  }

  std::vector<UnitError>& errors_;
  size_t noted_ = 0;
  llvm::DenseSet<clang::FunctionDecl*> spoiled_;
  std::vector<std::function<void()>> held_;
  bool isHopeless_ = false;
  bool isReleased_ = false;
};

/// Itself, and the functions and variables that use it, however indirectly.
void addUsers(const llvm::GlobalValue& used, llvm::SetVector<const llvm::Value*>& users) {
  size_t next = users.size();
  for (users.insert(&used); next < users.size(); ++next) {
    for (const llvm::User* user : users[next]->users()) {
      const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      users.insert(instruction != nullptr ? instruction->getFunction() : user);
    }
  }
}

}  // namespace

clang::FunctionDecl* functionSpoiledBy(unsigned diagnostic, const clang::Sema& sema) {
  auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(sema.CurContext);
  // After an error of syntax, the parser may have lost its place.
  const bool isSemantic =
      diagnostic > clang::diag::DIAG_START_SEMA && diagnostic < clang::diag::DIAG_START_ANALYSIS;
  if (function == nullptr || !isSemantic || function->isDependentContext() ||
      function->isDefaulted() ||
      function->getDeclaredReturnType()->getContainedAutoType() != nullptr) {
    return nullptr;
  }
  const auto& contexts = sema.CodeSynthesisContexts;
  if (contexts.empty()) {
    return function->isExternC() ? function : nullptr;
  }
  const bool areBodies = llvm::all_of(contexts, [](const Context& context) {
    return context.Kind == Context::DefiningSynthesizedFunction ||
           (context.Kind == Context::TemplateInstantiation &&
            llvm::isa<clang::FunctionDecl>(context.Entity));
  });
  return areBodies && contexts.back().Entity == function ? function : nullptr;
}

std::unique_ptr<clang::ASTConsumer> salvaging(std::unique_ptr<clang::ASTConsumer> generator,
                                              std::vector<UnitError>& errors) {
  return generator ? std::make_unique<Salvager>(std::move(generator), errors) : nullptr;
}

std::map<std::string, std::string> spoiledSymbols(const std::vector<UnitError>& errors,
                                                  clang::ASTContext& context) {
  clang::ASTNameGenerator names(context);
  std::map<std::string, std::string> spoiled;
  for (const UnitError& error : errors) {
    if (error.confinedTo == nullptr) {
      continue;
    }
    spoiled.emplace(names.getName(error.confinedTo), error.message);
    for (const std::string& symbol : names.getAllManglings(error.confinedTo)) {
      spoiled.emplace(symbol, error.message);
    }
  }
  return spoiled;
}

bool eraseSpoiledStubs(llvm::Module& module, const Pieces& pieces,
                       const std::map<std::string, std::string>& spoiled,
                       std::map<std::string, std::string>& blamed) {
  std::set<std::string> stubs;
  for (const Piece* piece : pieces) {
    if (piece->kind == Piece::Kind::Stub) {
      stubs.insert(piece->name);
    }
  }
  llvm::SetVector<const llvm::Value*> users;
  for (const auto& [symbol, message] : spoiled) {
    const size_t known = users.size();
    if (const llvm::GlobalValue* function = module.getNamedValue(symbol)) {
      addUsers(*function, users);
    }
    for (const llvm::Value* user : llvm::drop_begin(users, known)) {
      const auto* global = llvm::dyn_cast<llvm::GlobalValue>(user);
      if (stubs.contains(user->getName().str())) {
        blamed.emplace(user->getName(), message);
      } else if (global != nullptr && !global->isDeclaration() &&
                 !global->isDiscardableIfUnused()) {
        return false;
      }
    }
  }
  return llvm::all_of(llvm::make_first_range(blamed), [&](const std::string& name) {
    llvm::Function* stub = module.getFunction(name);
    if (!stubs.contains(name) || (stub != nullptr && !stub->use_empty())) {
      return false;
    }
    if (stub != nullptr) {
      stub->eraseFromParent();
    }
    return true;
  });
}

}  // namespace cxxtract
