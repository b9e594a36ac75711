#include "extractor/declarations/equality.h"

#include <clang/AST/ExprCXX.h>

#include <set>

#include "model/hierarchy.h"

namespace cxxtract {
namespace {

using clang::Expr;
using llvm::dyn_cast;

const Expr* bare(const Expr* code) { return code->IgnoreUnlessSpelledInSource()->IgnoreParens(); }

/// A built-in, an overloaded or a rewritten operator.
struct Binary {
  clang::OverloadedOperatorKind kind = clang::OO_None;
  const Expr* left = nullptr;
  const Expr* right = nullptr;
};

Binary binaryOf(const Expr* code) {
  using clang::BinaryOperator;
  if (const auto* builtIn = dyn_cast<BinaryOperator>(code)) {
    return {BinaryOperator::getOverloadedOperator(builtIn->getOpcode()), builtIn->getLHS(),
            builtIn->getRHS()};
  }
  if (const auto* rewritten = dyn_cast<clang::CXXRewrittenBinaryOperator>(code)) {
    return {BinaryOperator::getOverloadedOperator(rewritten->getOpcode()), rewritten->getLHS(),
            rewritten->getRHS()};
  }
  const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(code);
  if (call == nullptr || !call->isInfixBinaryOp()) return {};
  return {call->getOperator(), call->getArg(0), call->getArg(1)};
}

/// The function itself stands for `this`. Null for anything that is not an operand.
const clang::Decl* operandOf(const Expr* code, const clang::FunctionDecl& function) {
  code = bare(code);
  if (const auto* unary = dyn_cast<clang::UnaryOperator>(code);
      unary != nullptr &&
      (unary->getOpcode() == clang::UO_AddrOf || unary->getOpcode() == clang::UO_Deref)) {
    return operandOf(unary->getSubExpr(), function);
  }
  if (llvm::isa<clang::CXXThisExpr>(code)) return &function;
  const auto* name = dyn_cast<clang::DeclRefExpr>(code);
  return name != nullptr ? dyn_cast<clang::ParmVarDecl>(name->getDecl()) : nullptr;
}

/// The arguments of `std::tie` and the like.
llvm::ArrayRef<const Expr*> tiedBy(const Expr* code) {
  const auto* call = dyn_cast<clang::CallExpr>(code);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr || !callee->isInStdNamespace() || callee->getIdentifier() == nullptr ||
      !llvm::is_contained({"forward_as_tuple", "make_pair", "make_tuple", "tie"},
                          callee->getName())) {
    return {};
  }
  return {call->getArgs(), call->getNumArgs()};
}

std::optional<bool> literalReturnedBy(const clang::Stmt* code) {
  if (const auto* block = dyn_cast<clang::CompoundStmt>(code); block && block->size() == 1) {
    code = block->body_front();
  }
  const auto* exit = dyn_cast<clang::ReturnStmt>(code);
  if (exit == nullptr || exit->getRetValue() == nullptr) return std::nullopt;
  const auto* literal = dyn_cast<clang::CXXBoolLiteralExpr>(bare(exit->getRetValue()));
  return literal != nullptr ? std::optional(literal->getValue()) : std::nullopt;
}

/// Collects the fields that must be equal for a body to give true. It stops at what it cannot read.
class BodyReader {
 public:
  explicit BodyReader(const clang::FunctionDecl& function) : function_(function) {}

  std::set<std::string> read() && {
    if (const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(function_.getBody())) {
      for (const clang::Stmt* statement : body->body()) {
        if (!readStatement(*statement)) break;
      }
    }
    return std::move(fields_);
  }

 private:
  /// Whether the next statement has to be reached too.
  bool readStatement(const clang::Stmt& statement) {
    if (const auto* exit = dyn_cast<clang::ReturnStmt>(&statement); exit && exit->getRetValue()) {
      require(exit->getRetValue(), true);
    }
    const auto* test = dyn_cast<clang::IfStmt>(&statement);
    if (test == nullptr || test->getCond() == nullptr || test->getElse() != nullptr) return false;
    const std::optional<bool> answer = literalReturnedBy(test->getThen());
    if (answer == false) require(test->getCond(), false);
    return answer == false || (answer == true && testsIdentity(binaryOf(bare(test->getCond()))));
  }

  [[nodiscard]] bool testsIdentity(const Binary& test) const {
    return test.kind == clang::OO_EqualEqual && test.left->getType()->isPointerType() &&
           areTheOperands(test.left, test.right);
  }

  [[nodiscard]] bool areTheOperands(const Expr* one, const Expr* other) const {
    const clang::Decl* first = operandOf(one, function_);
    const clang::Decl* second = operandOf(other, function_);
    return first != nullptr && second != nullptr && first != second;
  }

  void require(const Expr* condition, bool value) {
    condition = bare(condition);
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(condition);
        unary != nullptr && unary->getOpcode() == clang::UO_LNot) {
      return require(unary->getSubExpr(), !value);
    }
    const Binary binary = binaryOf(condition);
    if (binary.kind == (value ? clang::OO_AmpAmp : clang::OO_PipePipe)) {
      require(binary.left, value);
      require(binary.right, value);
    } else if (binary.kind == (value ? clang::OO_EqualEqual : clang::OO_ExclaimEqual)) {
      requireEqual(bare(binary.left), bare(binary.right));
    }
  }

  void requireEqual(const Expr* left, const Expr* right) {
    for (const auto [one, other] : llvm::zip(tiedBy(left), tiedBy(right))) {
      requireEqual(bare(one), bare(other));
    }
    const auto* first = dyn_cast<clang::MemberExpr>(left);
    const auto* second = dyn_cast<clang::MemberExpr>(right);
    if (first != nullptr && second != nullptr &&
        first->getMemberDecl() == second->getMemberDecl() &&
        areTheOperands(first->getBase(), second->getBase())) {
      fields_.insert(first->getMemberDecl()->getNameAsString());
    }
  }

  const clang::FunctionDecl& function_;
  std::set<std::string> fields_;
};

struct Comparison {
  bool isDefaulted = false;
  std::set<std::string> fields;

  [[nodiscard]] bool covers(const Field& field) const {
    return isDefaulted || fields.contains(field.name);
  }
};

Comparison comparisonOf(DeclarationTable& table, Snippets& snippets, const Record& record) {
  // An override may compare anything.
  if (record.isPolymorphic) return {};
  TranslationUnit& unit = table.unit();
  clang::ASTContext& context = unit.context();
  const clang::QualType type = context.getCanonicalTagType(table.stateOf(record).decl);
  Expr* test = snippets.probe("$0 == $0", {context.getLValueReferenceType(type)});
  auto* call = test != nullptr ? dyn_cast<clang::CallExpr>(test->IgnoreImplicit()) : nullptr;
  clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  if (callee == nullptr) return {};
  if (callee->getMostRecentDecl()->isDefaulted()) return {.isDefaulted = true};
  if (callee->getTemplateInstantiationPattern() != nullptr) {
    unit.attempt([&] { unit.sema().InstantiateFunctionDefinition(unit.end(), callee); });
  }
  return {.fields = BodyReader(*callee).read()};
}

/// The class that it compares two objects of, if it is such an operator.
const Record* comparedBy(const Function& function) {
  if (function.operatorSymbol != "==" || function.parameters.empty()) return nullptr;
  const Record* record = function.parameters.back().type->target().record;
  const Record* first = function.parameters.size() == 1
                            ? function.parent
                            : function.parameters.front().type->target().record;
  return record == first && record != nullptr && record->origin != Origin::Standard &&
                 record->isComplete && !record->skip
             ? record
             : nullptr;
}

}  // namespace

void findComparedFields(DeclarationTable& table, Snippets& snippets) {
  const auto hasFields = [](const Record* record) { return !record->fields.empty(); };
  std::map<const Record*, Comparison> comparisons;
  for (const Function& function : table.api().functions) {
    const Record* record = comparedBy(function);
    if (record != nullptr && !comparisons.contains(record) &&
        llvm::any_of(Hierarchy::ancestors(*record), hasFields)) {
      comparisons[record] = comparisonOf(table, snippets, *record);
    }
  }
  for (Field& field : table.api().fields) {
    // A subclass keeps its base's hash, so its own operator has to compare the field too.
    field.isCompared =
        comparisons.contains(field.parent) && !field.sharesStorage &&
        llvm::all_of(comparisons, [&](const auto& entry) {
          return !Hierarchy::isBaseOf(*field.parent, *entry.first) || entry.second.covers(field);
        });
  }
}

}  // namespace cxxtract
