#include "extractor/declarations/function_wrappers.h"

#include "extractor/declarations/class_layout.h"

namespace cxxtract {
namespace {

using clang::FunctionProtoType;
using clang::QualType;

const FunctionProtoType* signatureArgumentOf(const clang::CXXRecordDecl& decl) {
  const auto* specialisation = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl);
  if (specialisation == nullptr) return nullptr;
  for (const clang::TemplateArgument& argument : specialisation->getTemplateArgs().asArray()) {
    if (argument.getKind() == clang::TemplateArgument::Type &&
        argument.getAsType()->isFunctionProtoType()) {
      return argument.getAsType()->getAs<FunctionProtoType>();
    }
  }
  return nullptr;
}

const FunctionProtoType* signatureOfOnlyCall(const clang::CXXRecordDecl& decl,
                                             clang::DeclarationName call) {
  const auto found = decl.lookup(call);
  const auto* method =
      found.isSingleResult() ? llvm::dyn_cast<clang::CXXMethodDecl>(found.front()) : nullptr;
  if (method == nullptr || method->getReturnType()->isUndeducedType()) return nullptr;
  return method->getType()->getAs<FunctionProtoType>();
}

/// Without what only a method can have, such as `const`.
FunctionProtoType::ExtProtoInfo plainInfoOf(const FunctionProtoType& signature) {
  FunctionProtoType::ExtProtoInfo info;
  if (signature.hasNoexceptExceptionSpec() &&
      !clang::isUnresolvedExceptionSpec(signature.getExceptionSpecType()) &&
      signature.isNothrow()) {
    info.ExceptionSpec.Type = clang::EST_BasicNoexcept;
  }
  return info;
}

/// A class with only `operator()`, or for null with nothing. Before C++20 no probe has a lambda.
QualType functorOf(clang::ASTContext& context, const FunctionProtoType* signature) {
  auto* functor = llvm::cast<clang::CXXRecordDecl>(context.buildImplicitRecord("cxxtract_functor"));
  functor->startDefinition();
  if (signature != nullptr) {
    FunctionProtoType::ExtProtoInfo info = plainInfoOf(*signature);
    info.TypeQuals.addConst();
    const QualType type =
        context.getFunctionType(signature->getReturnType(), signature->getParamTypes(), info);
    auto* call = clang::CXXMethodDecl::Create(
        context, functor, {}, {context.DeclarationNames.getCXXOperatorName(clang::OO_Call), {}},
        type, context.getTrivialTypeSourceInfo(type), clang::SC_None, /*UsesFPIntrin=*/false,
        /*isInline=*/false, clang::ConstexprSpecKind::Unspecified, {});
    std::vector<clang::ParmVarDecl*> parameters;
    for (const QualType parameter : signature->getParamTypes()) {
      parameters.push_back(clang::ParmVarDecl::Create(context, call, {}, {}, nullptr, parameter,
                                                      nullptr, clang::SC_None, nullptr));
    }
    call->setParams(parameters);
    call->setAccess(clang::AS_public);
    functor->addDecl(call);
  }
  functor->completeDefinition();
  return context.getCanonicalTagType(functor);
}

}  // namespace

const Type* wrappedFunctionOf(DeclarationTable& table, Snippets& snippets,
                              clang::CXXRecordDecl& decl) {
  clang::ASTContext& context = table.unit().context();
  const clang::DeclarationName call = context.DeclarationNames.getCXXOperatorName(clang::OO_Call);
  if (!hasMember(table.unit(), decl, call)) return nullptr;
  const FunctionProtoType* stated = signatureArgumentOf(decl);
  const FunctionProtoType* signature = stated != nullptr ? stated : signatureOfOnlyCall(decl, call);
  if (signature == nullptr || signature->isVariadic()) return nullptr;
  const auto takes = [&](const FunctionProtoType* called) {
    return snippets.probe("static_cast<void (*)($T0)>(0)($1)",
                          {context.getCanonicalTagType(&decl), functorOf(context, called)}) !=
           nullptr;
  };
  // A matrix has operator() too, and may have a constructor that claims to take anything.
  if (!takes(signature) || (stated == nullptr && takes(nullptr))) return nullptr;
  return table.typeOf(context.getFunctionType(signature->getReturnType(),
                                              signature->getParamTypes(), plainInfoOf(*signature)));
}

}  // namespace cxxtract
