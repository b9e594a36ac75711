#include "extractor/declarations/function_importer.h"

#include <fmt/format.h>

#include "extractor/declarations/parameters.h"
#include "extractor/declarations/subscripts.h"
#include "extractor/parse/gcc_passing.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;
using llvm::isa;
using Kind = Function::Kind;

Kind kindOf(const clang::FunctionDecl& decl) {
  if (isa<clang::CXXConstructorDecl>(decl)) return Kind::Constructor;
  if (isa<clang::CXXConversionDecl>(decl)) return Kind::Conversion;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
  if (method == nullptr) return Kind::Free;
  return method->isStatic() ? Kind::StaticMethod : Kind::Method;
}

ReportKind reportKindOf(const clang::FunctionDecl& decl) {
  if (isa<clang::CXXConstructorDecl>(decl)) return ReportKind::Constructor;
  return isa<clang::CXXMethodDecl>(decl) ? ReportKind::Method : ReportKind::Function;
}

bool hasBody(const clang::FunctionDecl& decl) {
  const clang::FunctionDecl* definition = nullptr;
  const clang::FunctionDecl* pattern = decl.getTemplateInstantiationPattern();
  return decl.isDefaulted() ||
         decl.isDefined(definition, /*CheckForPendingFriendDefinition=*/true) ||
         (pattern != nullptr && pattern->isDefined());
}

void describeMethod(Function& out, const clang::CXXMethodDecl& method) {
  out.isConst = method.isConst();
  clang::RefQualifierKind reference = method.getRefQualifier();
  if (method.isExplicitObjectMemberFunction()) {
    const clang::QualType self = method.getParamDecl(0)->getType();
    out.isConst = !self->isReferenceType() || self.getNonReferenceType().isConstQualified();
    if (self->isRValueReferenceType()) reference = clang::RQ_RValue;
  }
  if (reference == clang::RQ_LValue) out.refQualifier = Function::RefQualifier::Lvalue;
  if (reference == clang::RQ_RValue) out.refQualifier = Function::RefQualifier::Rvalue;
  out.isVirtual = method.isVirtual();
  out.isPure = method.isPureVirtual();
  out.isFinal = method.hasAttr<clang::FinalAttr>();
  out.isExplicit = clang::ExplicitSpecifier::getFromDecl(&method).isExplicit();
}

/// Equal for two functions that the same arguments would select.
std::string overloadKey(const clang::FunctionDecl& decl, const Site& site) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl);
  std::string key = fmt::format(
      "{} {} {}", fmt::ptr(offerOf(decl, site).second), method != nullptr && method->isConst(),
      isa<clang::CXXConstructorDecl>(decl) ? 0 : decl.getDeclName().getAsOpaqueInteger());
  for (const clang::ParmVarDecl* parameter : decl.parameters()) {
    clang::QualType type = parameter->getType().getCanonicalType();
    const clang::QualType value = type.getNonReferenceType();
    if (!type->isLValueReferenceType() || value.isConstQualified()) {
      type = value.getUnqualifiedType();
    }
    key += fmt::format(" {}", type.getAsOpaquePtr());
  }
  return key;
}

}  // namespace

std::optional<Skip> whyUncallable(const clang::FunctionDecl& decl) {
  if (decl.isDeleted()) {
    return Skip{.reason = SkipReason::Deleted,
                .detail = "The header deletes it, so nothing can call it."};
  }
  if (decl.getLiteralIdentifier() != nullptr && (decl.isTemplated() || decl.isConsteval())) {
    return Skip{.reason = SkipReason::LiteralOperator,
                .detail = "It needs its literal at compile time. Construct the value instead."};
  }
  return std::nullopt;
}

bool isHiddenFriend(const clang::FunctionDecl& decl) {
  const clang::Decl* pattern = decl.getPrimaryTemplate();
  return !decl.isCXXClassMember() &&
         llvm::all_of((pattern != nullptr ? pattern : &decl)->redecls(), [](const auto* each) {
           return each->getFriendObjectKind() != clang::Decl::FOK_None;
         });
}

Function* FunctionImporter::import(clang::FunctionDecl& decl, const Site& site) {
  const Offer offer = offerOf(decl, site);
  if (const auto [known, isNew] = functions_.try_emplace(offer); !isNew) return known->second;
  reserveOverload(decl, site);
  std::optional<Skip> skip = whyUncallable(decl);
  if (!skip) skip = settle(decl);
  if (skip) {
    if (site.access == Access::Public && !decl.isImplicit()) {
      table_.leaveOver(decl, site, reportKindOf(decl), *skip);
    }
    return nullptr;
  }
  Function& function = table_.api().functions.emplace_back();
  functions_[offer] = &function;
  imported_.push_back(&function);
  describe(function, decl, site);
  findRawIndexes(unit_, decl, function);
  if (decl.getPrimaryTemplate() != nullptr) describeSpecialisation(function, decl);
  if (site.parent != nullptr) site.parent->functions.push_back(&function);
  if (function.isVirtual && !function.isInherited) {
    virtualMethods_[llvm::cast<clang::CXXMethodDecl>(decl).getCanonicalDecl()] = &function;
  }
  return &function;
}

Function* FunctionImporter::importGuess(clang::FunctionDecl* specialisation, const Site& site) {
  if (specialisation == nullptr || specialisation->isDeleted() ||
      functions_.contains(offerOf(*specialisation, site))) {
    return nullptr;
  }
  const bool isUnreachable = isDeduced(*specialisation)
                                 ? overloads_.contains(overloadKey(*specialisation, site))
                                 : llvm::isa<clang::CXXConstructorDecl>(specialisation);
  if (isUnreachable || settle(*specialisation)) return nullptr;
  Function* function = import(*specialisation, site);
  if (function == nullptr) return nullptr;
  function->isTried = true;
  guesses_[function] = {function, specialisation, site};
  return function;
}

void FunctionImporter::reserveOverload(const clang::FunctionDecl& decl, const Site& site) {
  overloads_.insert(overloadKey(decl, site));
}

/// Works out what Clang leaves until a function is used.
std::optional<Skip> FunctionImporter::settle(clang::FunctionDecl& decl) {
  bool isSatisfied = true;
  const auto error = unit_.attempt([&] {
    if (decl.getTrailingRequiresClause()) {
      clang::ConstraintSatisfaction satisfaction;
      isSatisfied = !sema_.CheckFunctionConstraints(&decl, satisfaction, unit_.end()) &&
                    satisfaction.IsSatisfied;
      if (!isSatisfied) return;
    }
    if (decl.getReturnType()->isUndeducedType()) sema_.DeduceReturnType(&decl, unit_.end());
    if (const auto* prototype = decl.getType()->getAs<clang::FunctionProtoType>()) {
      sema_.ResolveExceptionSpec(unit_.end(), prototype);
    }
  });
  if (error) return doesNotCompile(error->message);
  if (!isSatisfied) return doesNotCompile("its constraints are not satisfied");
  if (decl.isInvalidDecl() || decl.getReturnType()->isUndeducedType()) {
    return doesNotCompile("its result type cannot be deduced");
  }
  return std::nullopt;
}

void FunctionImporter::describe(Function& out, const clang::FunctionDecl& first, const Site& site) {
  // In C, a later declaration may be the first with a prototype.
  const clang::FunctionDecl& decl = first.hasPrototype() ? first : *first.getMostRecentDecl();
  out.kind = kindOf(decl);
  speller_.code.learnResult(decl);
  out.result = table_.typeOf(decl.getReturnType()->isRecordType()
                                 ? decl.getReturnType()
                                 : decl.getReturnType().getUnqualifiedType());
  std::string name = decl.getNameAsString();
  if (out.kind == Kind::Constructor) name = site.parent->name;
  if (out.kind == Kind::Conversion) name = "operator " + out.result->display;
  table_.describe(out, decl, site, name);
  out.signature = speller_.signatureOf(decl, out.qualifiedName);
  describeResult(out, decl);
  for (unsigned i = decl.hasCXXExplicitFunctionObjectParameter() ? 1 : 0; i < decl.getNumParams();
       ++i) {
    Parameter parameter = describeParameter(decl, i);
    parameter.type = table_.typeOf(decl.getParamDecl(i)->getType().getUnqualifiedType());
    out.parameters.push_back(std::move(parameter));
  }
  out.isInherited = isa<clang::UsingShadowDecl, clang::RecordDecl>(site.decl);
  out.isHiddenFriend = isHiddenFriend(decl);
  out.callee = out.kind == Kind::Constructor ? name : calleeOf(decl, site);
  const bool isInheritedConstructor = out.isInherited && out.kind == Kind::Constructor;
  if (decl.isExternallyVisible() && !isInheritedConstructor) {
    unit_.attempt([&] { out.symbol = speller_.symbolOf(decl.getMostRecentDecl()); });
  }
  if (decl.isOverloadedOperator()) {
    out.operatorSymbol = clang::getOperatorSpelling(decl.getOverloadedOperator());
  }
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&decl)) describeMethod(out, *method);
  const auto* prototype = decl.getType()->getAs<clang::FunctionProtoType>();
  out.isNoexcept = decl.hasAttr<clang::NoThrowAttr>() ||
                   (prototype != nullptr &&
                    !clang::isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) &&
                    prototype->isNothrow());
  if (prototype != nullptr) {
    for (const clang::QualType type : prototype->exceptions()) {
      out.exceptions.push_back(speller_.code.type(type));
    }
  }
  out.isImplicit = decl.isImplicit();
  out.isVariadic = decl.isVariadic();
  out.hasBody = hasBody(decl) || isInheritedConstructor;
  out.hasCLinkage = decl.isExternC() || !unit_.isCxx();
  const auto& type = *decl.getType()->castAs<clang::FunctionType>();
  out.hasOwnConvention = type.getCallConv() != clang::CC_C;
  if (!out.skip && (!out.hasBody || out.isVirtual) && isCalledOtherwiseByGcc(unit_, type)) {
    out.skip = {
        SkipReason::UnsupportedType,
        unit_.target().is(Target::System::Windows)
            ? "It passes a _Float16 by value, which GCC and Clang put in different registers. Pass "
              "a float or a pointer."
            : "It passes a small struct with an unnamed bit-field by value, which GCC and Clang "
              "put in different registers. Give the bit-field a name, or pass a pointer."};
  }
}

std::string FunctionImporter::calleeOf(const clang::FunctionDecl& decl, const Site& site) {
  if (const auto* conversion = dyn_cast<clang::CXXConversionDecl>(&decl)) {
    const clang::QualType target = conversion->getConversionType();
    const std::string spelling = speller_.code.type(target);
    // A conversion's name cannot hold the brackets of a function or array type.
    return spelling.ends_with('>') || spelling.find('(') == std::string::npos
               ? "operator " + spelling
               : "operator __typeof__(" + spelling + ")";
  }
  if (decl.isCXXClassMember() || isHiddenFriend(decl)) return decl.getNameAsString();
  return speller_.code.qualifiedName(*site.decl);
}

void FunctionImporter::linkOverrides() {
  for (const auto& [method, function] : virtualMethods_) {
    for (const clang::CXXMethodDecl* overridden : method->overridden_methods()) {
      if (const Function* known = virtualMethods_.lookup(overridden->getCanonicalDecl())) {
        function->overrides.push_back(known);
      }
    }
  }
}

}  // namespace cxxtract
