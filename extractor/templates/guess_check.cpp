#include "extractor/templates/guess_check.h"

#include <clang/Sema/TemplateInstCallback.h>
#include <fmt/format.h>

#include <deque>

#include "extractor/declarations/function_importer.h"

namespace cxxtract {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

/// Past so many functions the stub's compiler is left to judge: `f<N>` may call `f<N + 1>`.
constexpr size_t kMostCallees = 2000;
constexpr size_t kGlance = 10;
/// Of the library's own functions, how many a modest guess may be the first to need.
constexpr size_t kModest = 32;

class WorkCounter : public clang::TemplateInstantiationCallback {
 public:
  using Context = clang::Sema::CodeSynthesisContext;

  explicit WorkCounter(std::shared_ptr<size_t> count) : count_(std::move(count)) {}

  void atTemplateBegin(const clang::Sema& /*sema*/, const Context& context) override {
    if (context.Kind == Context::TemplateInstantiation) ++*count_;
  }
  void atTemplateEnd(const clang::Sema& /*sema*/, const Context& /*context*/) override {}
  void initialize(const clang::Sema& /*sema*/) override {}
  void finalize(const clang::Sema& /*sema*/) override {}

 private:
  std::shared_ptr<size_t> count_;
};

clang::Decl* usedBy(clang::Stmt& code) {
  if (auto* name = dyn_cast<clang::DeclRefExpr>(&code)) return name->getDecl();
  if (auto* member = dyn_cast<clang::MemberExpr>(&code)) return member->getMemberDecl();
  if (auto* made = dyn_cast<clang::CXXConstructExpr>(&code)) return made->getConstructor();
  auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&code);
  return inherited != nullptr ? inherited->getConstructor() : nullptr;
}

/// Any other function has compiled with the header.
bool isFromTemplate(const FunctionDecl& function) {
  return function.getTemplateInstantiationPattern() != nullptr || function.isDefaulted();
}

bool isBroken(const clang::Decl* decl) {
  const auto* assertion = dyn_cast<clang::StaticAssertDecl>(decl);
  return decl->isInvalidDecl() || (assertion != nullptr && assertion->isFailed());
}

/// Returns false if the code bears the marks of an error.
bool collectCallees(std::vector<clang::Stmt*> parts, std::vector<FunctionDecl*>& callees) {
  while (!parts.empty()) {
    clang::Stmt* code = parts.back();
    parts.pop_back();
    if (code == nullptr ||
        llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr>(code)) {
      continue;
    }
    const auto* declarations = dyn_cast<clang::DeclStmt>(code);
    if (llvm::isa<clang::RecoveryExpr>(code) ||
        (declarations != nullptr && llvm::any_of(declarations->decls(), isBroken))) {
      return false;
    }
    if (auto* callee = llvm::dyn_cast_or_null<FunctionDecl>(usedBy(*code));
        callee != nullptr && callee->isUsed() && !callee->isTemplated()) {
      callees.push_back(callee);
    }
    if (auto* omitted = dyn_cast<clang::CXXDefaultArgExpr>(code))
      parts.push_back(omitted->getExpr());
    // A lambda's body counts where it is called.
    if (!llvm::isa<clang::LambdaExpr>(code)) llvm::append_range(parts, code->children());
  }
  return true;
}

QualType receiverOf(const clang::CXXMethodDecl& method, QualType self) {
  if (method.isExplicitObjectMemberFunction()) return method.getParamDecl(0)->getType();
  if (method.isConst()) self.addConst();
  return method.getRefQualifier() == clang::RQ_RValue
             ? self
             : method.getASTContext().getLValueReferenceType(self);
}

}  // namespace

FunctionDecl* calledBy(clang::Expr* expression) {
  if (expression == nullptr) return nullptr;
  expression = expression->IgnoreImplicit();
  if (auto* cast = dyn_cast<clang::CXXFunctionalCastExpr>(expression)) {
    return calledBy(cast->getSubExpr());
  }
  if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(expression)) {
    return construction->getConstructor();
  }
  auto* call = dyn_cast<clang::CallExpr>(expression);
  return call != nullptr ? call->getDirectCallee() : nullptr;
}

GuessCheck::GuessCheck(DeclarationTable& table, Snippets& snippets)
    : table_(table), snippets_(snippets) {
  unit_.sema().TemplateInstCallbacks.push_back(std::make_unique<WorkCounter>(work_));
}

FunctionDecl* GuessCheck::calleeFor(FunctionDecl& function, const Site& site) {
  if (llvm::isa<clang::CXXConversionDecl>(function)) return &function;
  std::vector<QualType> operands;
  std::string callee = function.getNameAsString();
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function)) {
    const QualType self = unit_.context().getCanonicalTagType(table_.stateOf(*site.parent).decl);
    const bool isConstructor = llvm::isa<clang::CXXConstructorDecl>(method);
    operands.push_back(isConstructor ? self : receiverOf(*method, self));
    callee = isConstructor ? "$T0" : "$0." + callee;
  } else if (!isHiddenFriend(function)) {
    callee = table_.speller().code.qualifiedName(*site.decl);
  }
  const size_t first = operands.size();
  for (unsigned i = 0; i < function.getNumNonObjectParams(); ++i) {
    operands.push_back(function.getNonObjectParameter(i)->getType());
  }
  const std::string arguments = Snippets::operandList(operands.size() - first, first);
  FunctionDecl* found =
      calledBy(snippets_.probe(fmt::format("{}({})", callee, arguments), operands));
  const auto* constructor = llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(found);
  return constructor != nullptr && constructor->isInheritingConstructor()
             ? constructor->getInheritedConstructor().getConstructor()
             : found;
}

std::optional<std::string> GuessCheck::define(FunctionDecl& function,
                                              std::vector<FunctionDecl*>& callees) {
  if (const auto known = failures_.find(&function); known != failures_.end()) return known->second;
  if (!function.isDefined() && function.isImplicitlyInstantiable()) {
    const auto error =
        unit_.attempt([&] { unit_.sema().InstantiateFunctionDefinition(unit_.end(), &function); });
    if (error) return error->message;
  }
  const FunctionDecl* definition = function.getDefinition();
  std::vector<clang::Stmt*> parts;
  if (definition != nullptr && isFromTemplate(*definition)) {
    parts.push_back(definition->getBody());
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
      for (const auto* initialiser : constructor->inits()) parts.push_back(initialiser->getInit());
    }
  }
  if (function.isInvalidDecl() || !collectCallees(std::move(parts), callees)) {
    return "a template that it uses has an error";
  }
  return std::nullopt;
}

std::optional<std::string> GuessCheck::failureOf(FunctionDecl& function, Effort effort) {
  llvm::DenseMap<const FunctionDecl*, const FunctionDecl*> callers{{&function, nullptr}};
  std::deque<FunctionDecl*> pending{&function};
  size_t steps = effort == Effort::Glance ? kGlance : kMostCallees;
  for (size_t added = 0; !pending.empty() && steps > 0; --steps) {
    FunctionDecl* next = pending.front();
    pending.pop_front();
    // What a refused guess has instantiated counts again, since no stub has paid for it.
    if (effort == Effort::Modest && table_.own().contains(next->getLocation()) &&
        ++added > kModest) {
      return failures_[&function] = "it needs too much code for a guess";
    }
    std::vector<FunctionDecl*> callees;
    if (std::optional<std::string> failure = define(*next, callees)) {
      for (const FunctionDecl* each = next; each != nullptr; each = callers.lookup(each)) {
        failures_[each] = *failure;
      }
      return failure;
    }
    for (FunctionDecl* callee : callees) {
      if (sound_.contains(callee) || (callee->isDefined() && !isFromTemplate(*callee)) ||
          !callers.try_emplace(callee, next).second)
        continue;
      // The library's own code is where a wrong type mostly shows.
      if (table_.own().contains(callee->getLocation())) {
        pending.push_front(callee);
      } else {
        pending.push_back(callee);
      }
    }
  }
  if (pending.empty()) sound_.insert_range(callers.keys());
  return std::nullopt;
}

}  // namespace cxxtract
