// Finds the operator and constructor templates of a bound class, by deduction from likely operands.
#include <clang/Sema/TemplateDeduction.h>

#include "extractor/declarations/predicates.h"
#include "extractor/templates/template_importer.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

/// The class or class template that an operand's type names; null for a bare `T`.
const clang::Decl* classNamedBy(QualType operand) {
  const QualType type = operand.getNonReferenceType().getCanonicalType();
  if (const auto* use = dyn_cast<clang::TemplateSpecializationType>(type)) {
    const clang::TemplateDecl* pattern = use->getTemplateName().getAsTemplateDecl();
    return pattern != nullptr ? pattern->getCanonicalDecl() : nullptr;
  }
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr ? record->getCanonicalDecl() : nullptr;
}

bool takesAnyType(const clang::ParmVarDecl* parameter) {
  return parameter->getType().getNonReferenceType()->isTemplateTypeParmType();
}

const clang::Decl* namespaceOf(const clang::Decl& decl) {
  return llvm::cast<clang::Decl>(decl.getDeclContext()->getEnclosingNamespaceContext())
      ->getCanonicalDecl();
}

/// Each way to give the function operands: `self` or one of `others` where the type is open.
std::vector<std::vector<QualType>> operandChoices(const clang::FunctionDecl& function,
                                                  QualType self,
                                                  const std::vector<QualType>& others) {
  std::vector<std::vector<QualType>> choices = {{}};
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    std::vector<QualType> options = {parameter->getType().getNonReferenceType()};
    if (parameter->getType()->isDependentType()) {
      options = others;
      options.insert(options.begin(), self);
    }
    std::vector<std::vector<QualType>> longer;
    for (const auto& choice : choices) {
      for (const QualType option : options) longer.emplace_back(choice).push_back(option);
    }
    choices = std::move(longer);
  }
  return choices;
}

/// Overloaded operators have at most two operands; `()` and `[]` are tried like any method.
bool takesOperands(const clang::FunctionDecl& function) {
  const clang::OverloadedOperatorKind kind = function.getOverloadedOperator();
  return kind != clang::OO_Call && kind != clang::OO_Subscript &&
         !function.getDeclName().isAnyOperatorNewOrDelete();
}

}  // namespace

void TemplateImporter::indexOperator(clang::FunctionTemplateDecl& pattern) {
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  if (!takesOperands(function)) return;
  llvm::SmallPtrSet<const clang::Decl*, 2> keys;
  const auto* host = dyn_cast<clang::CXXRecordDecl>(pattern.getLexicalDeclContext());
  if (host != nullptr) keys.insert(host->getCanonicalDecl());
  if (!function.isCXXClassMember()) {
    for (const clang::ParmVarDecl* operand : function.parameters()) {
      const clang::Decl* named = classNamedBy(operand->getType());
      if (named != nullptr && !named->isInStdNamespace()) keys.insert(named);
    }
  }
  if (keys.empty()) keys.insert(namespaceOf(pattern));
  for (const clang::Decl* key : keys) operators_[key].push_back(&pattern);
}

void TemplateImporter::deduceOperators(clang::CXXRecordDecl& decl, const Record& record) {
  std::vector<const clang::Decl*> keys = {decl.getCanonicalDecl(), namespaceOf(decl)};
  std::vector<QualType> scalars;
  if (const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    keys.push_back(specialisation->getSpecializedTemplate()->getCanonicalDecl());
    for (const clang::TemplateArgument& argument : specialisation->getTemplateArgs().asArray()) {
      if (argument.getKind() == clang::TemplateArgument::Type &&
          argument.getAsType()->isArithmeticType()) {
        scalars.push_back(argument.getAsType());
      }
    }
  }
  if (record.smartPointer) return;
  const QualType self = context_.getCanonicalTagType(&decl);
  if (!scalars.empty()) deduceConstructors(record, self, scalars.front());
  // Of two that take the same operands the first is kept, and C++ would pick the more specific.
  std::vector<clang::FunctionTemplateDecl*> patterns;
  std::vector<clang::FunctionTemplateDecl*> generic;
  for (const clang::Decl* key : keys) {
    for (clang::FunctionTemplateDecl* pattern : operators_.lookup(key)) {
      const bool isGeneric = llvm::any_of(pattern->getTemplatedDecl()->parameters(), takesAnyType);
      (isGeneric ? generic : patterns).push_back(pattern);
    }
  }
  llvm::append_range(patterns, generic);
  for (clang::FunctionTemplateDecl* pattern : patterns) {
    std::vector<QualType> others = scalars;
    if (pattern->getTemplatedDecl()->getOverloadedOperator() == clang::OO_LessLess &&
        !pattern->isCXXClassMember()) {
      const QualType stream = snippets_.type(snippets_.lex("::std::ostream"));
      if (!stream.isNull()) others.push_back(stream);
    }
    deduceOperator(*pattern, self, std::move(others));
  }
}

void TemplateImporter::deduceOperator(clang::FunctionTemplateDecl& pattern, QualType self,
                                      std::vector<QualType> others) {
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  const Site site = firstSites_.lookup(pattern.getCanonicalDecl());
  const auto isSelf = [&](QualType type) {
    return clang::ASTContext::hasSameUnqualifiedType(type.getNonReferenceType(), self);
  };
  for (const clang::ParmVarDecl* operand : function.parameters()) {
    const QualType likely = likelyType(operand->getType().getNonReferenceType(), self);
    if (!likely.isNull() && !isSelf(likely)) others.push_back(likely);
  }
  for (const std::vector<QualType>& operands : operandChoices(function, self, others)) {
    if (!function.isCXXClassMember() && llvm::none_of(operands, isSelf)) continue;
    if (Function* found = deduce(pattern, site, self, operands)) evaluateExpression(*found, self);
  }
}

/// With expression templates `a + b` gives a recipe, which C++ turns into a value on assignment.
/// Java has no such step, so the operator gives the value.
void TemplateImporter::evaluateExpression(Function& function, QualType self) {
  const Type* value = table_.typeOf(self);
  const Type& result = *function.result;
  const auto isNamed = [](const Record& record) {
    return !isSpecialised(record) || !record.aliases.empty();
  };
  if (!result.is(Type::Kind::Record) || isNamed(*result.record) || !isNamed(*value->record) ||
      result.display.find(value->display, 1) == std::string::npos) {
    return;
  }
  const QualType taker =
      context_.getPointerType(context_.getFunctionType(context_.VoidTy, {self}, {}));
  const QualType recipe = context_.getCanonicalTagType(table_.stateOf(*result.record).decl);
  if (snippets_.probe("$0($1)", {taker, recipe}) != nullptr) function.result = value;
}

/// `template <class X, class Y> Vec(X, Y)` takes components, or else dimensions.
void TemplateImporter::deduceConstructors(const Record& record, QualType self, QualType scalar) {
  for (const auto& [pattern, site] : untried_[&record]) {
    const clang::FunctionDecl& function = *pattern->getTemplatedDecl();
    if (!llvm::isa<clang::CXXConstructorDecl>(function) || function.getNumParams() < 2 ||
        !llvm::all_of(function.parameters(), takesAnyType))
      continue;
    for (const QualType type : {scalar, QualType(context_.IntTy)}) {
      deduce(*pattern, site, self, std::vector(function.getNumParams(), type));
    }
  }
}

Function* TemplateImporter::deduce(clang::FunctionTemplateDecl& pattern, const Site& site,
                                   QualType self, const std::vector<QualType>& operands) {
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  std::vector<clang::Expr*> arguments;
  for (const auto& [operand, parameter] : llvm::zip(operands, function.parameters())) {
    const bool isLvalue = parameter->getType()->isLValueReferenceType() || operand->isRecordType();
    arguments.push_back(
        snippets_.valueOf(isLvalue ? context_.getLValueReferenceType(operand) : operand));
  }
  clang::FunctionDecl* specialisation = nullptr;
  auto outcome = clang::TemplateDeductionResult::Invalid;
  const auto error = unit_.attempt([&] {
    clang::sema::TemplateDeductionInfo info(unit_.end());
    outcome = sema_.DeduceTemplateArguments(
        &pattern, nullptr, arguments, specialisation, info, /*PartialOverloading=*/false,
        /*AggregateDeductionCandidate=*/false, /*PartialOrdering=*/false, self,
        clang::Expr::Classification::makeSimpleLValue(),
        /*ForOverloadSetAddressResolution=*/false,
        [](llvm::ArrayRef<QualType> /*parameters*/, bool /*onlyBuiltin*/) { return false; });
  });
  if (error || outcome != clang::TemplateDeductionResult::Success) return nullptr;
  settled_.insert(pattern.getCanonicalDecl());
  functions_.noteArgumentsGiven(*specialisation, 0);
  return functions_.importGuess(specialisation, site);
}

}  // namespace cxxtract
