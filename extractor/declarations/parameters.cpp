#include "extractor/declarations/parameters.h"

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>

#include "extractor/spelling/comments.h"
#include "extractor/spelling/type_printer.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

constexpr int kCapturedByReceiver = -1;
constexpr int kCapturedGlobally = -2;

Nullability nullabilityOf(QualType type) {
  const auto kind = type->getNullability();
  if (!kind || *kind == clang::NullabilityKind::Unspecified) return Nullability::Unknown;
  return *kind == clang::NullabilityKind::NonNull ? Nullability::NonNull : Nullability::Nullable;
}

bool isGslOwner(QualType type) {
  const auto* use = type->getAs<clang::TemplateSpecializationType>();
  const auto* alias = use != nullptr ? use->getTemplateName().getAsTemplateDecl() : nullptr;
  const auto* space = alias ? dyn_cast<clang::NamespaceDecl>(alias->getDeclContext()) : nullptr;
  return space != nullptr && space->getName() == "gsl" && alias->getName() == "owner";
}

/// The next layer inside a written type, through typedefs too.
clang::TypeLoc innerLayer(clang::TypeLoc layer) {
  if (const auto alias = layer.getAs<clang::TypedefTypeLoc>()) {
    const clang::TypeSourceInfo* source = alias.getDecl()->getTypeSourceInfo();
    return source != nullptr ? source->getTypeLoc() : clang::TypeLoc();
  }
  if (const auto use = layer.getAs<clang::TemplateSpecializationTypeLoc>()) {
    if (use.getNumArgs() != 1) return {};
    const clang::TypeSourceInfo* source = use.getArgLoc(0).getTypeSourceInfo();
    return source != nullptr ? source->getTypeLoc() : clang::TypeLoc();
  }
  return layer.getNextTypeLoc();
}

void readCaptures(Parameter& out, const clang::FunctionDecl& function,
                  const clang::ParmVarDecl& parameter) {
  const auto* capture = parameter.getAttr<clang::LifetimeCaptureByAttr>();
  if (capture == nullptr) return;
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  const int shift = method != nullptr && method->isInstance() ? kCapturedByReceiver : 0;
  out.capturedBy.clear();
  for (const int keeper : capture->params()) {
    out.capturedBy.push_back(keeper < 0 ? kCapturedGlobally : keeper + shift);
  }
}

void readAttributes(Parameter& out, const clang::FunctionDecl& function, unsigned index) {
  const clang::ParmVarDecl& parameter = *function.getParamDecl(index);
  if (out.nullability == Nullability::Unknown) out.nullability = nullabilityOf(parameter.getType());
  const bool isListed = llvm::any_of(function.specific_attrs<clang::NonNullAttr>(),
                                     [&](const auto* list) { return list->isNonNull(index); });
  if (parameter.getType()->isPointerType() &&
      (isListed || parameter.hasAttr<clang::NonNullAttr>())) {
    out.nullability = Nullability::NonNull;
  }
  out.isLifetimeBound |= parameter.hasAttr<clang::LifetimeBoundAttr>();
  out.isNoEscape |= parameter.hasAttr<clang::NoEscapeAttr>();
  out.isOwnershipTaken |= isGslOwner(parameter.getType());
  for (const auto* ownership : function.specific_attrs<clang::OwnershipAttr>()) {
    out.isOwnershipTaken |= ownership->getOwnKind() != clang::OwnershipAttr::Returns &&
                            llvm::any_of(ownership->args(), [&](const clang::ParamIdx& argument) {
                              return argument.getASTIndex() == index;
                            });
  }
  readCaptures(out, function, parameter);
}

std::string defaultArgumentOf(const clang::ParmVarDecl& parameter) {
  if (!parameter.hasDefaultArg() || parameter.hasUnparsedDefaultArg()) return {};
  const clang::Expr* value = parameter.hasUninstantiatedDefaultArg()
                                 ? parameter.getUninstantiatedDefaultArg()
                                 : parameter.getDefaultArg();
  const std::string text = textOf(parameter.getASTContext(), *value);
  return text.empty() ? "{}" : text;
}

bool isReceiverLifetimeBound(const clang::FunctionDecl& function) {
  const clang::TypeSourceInfo* source = function.getTypeSourceInfo();
  if (source == nullptr) return false;
  for (auto layer = source->getTypeLoc().getAsAdjusted<clang::AttributedTypeLoc>(); layer;
       layer = layer.getModifiedLoc().getAsAdjusted<clang::AttributedTypeLoc>()) {
    if (layer.getAttrAs<clang::LifetimeBoundAttr>() != nullptr) return true;
  }
  return false;
}

}  // namespace

std::string typedefNameOf(QualType type) {
  for (const QualType each : {type, type->getPointeeType()}) {
    if (each.isNull()) break;
    if (const auto* alias = each->getAs<clang::TypedefType>()) {
      return alias->getDecl()->getNameAsString();
    }
  }
  return {};
}

std::vector<std::string> callbackParameterNames(const clang::TypeSourceInfo* written) {
  if (written == nullptr) return {};
  for (auto layer = written->getTypeLoc(); layer; layer = innerLayer(layer)) {
    const auto function = layer.getAs<clang::FunctionTypeLoc>();
    if (!function) continue;
    std::vector<std::string> names;
    for (const clang::ParmVarDecl* parameter : function.getParams()) {
      names.push_back(parameter != nullptr ? parameter->getNameAsString() : "");
    }
    return names;
  }
  return {};
}

Parameter describeParameter(const clang::FunctionDecl& function, unsigned index) {
  Parameter out;
  const auto newestFirst = llvm::to_vector(function.getMostRecentDecl()->redecls());
  for (const clang::FunctionDecl* each : llvm::reverse(newestFirst)) {
    if (index >= each->getNumParams()) continue;
    const clang::ParmVarDecl& parameter = *each->getParamDecl(index);
    if (out.name.empty()) out.name = parameter.getNameAsString();
    if (out.typedefName.empty()) out.typedefName = typedefNameOf(parameter.getOriginalType());
    if (out.defaultArgument.empty()) out.defaultArgument = defaultArgumentOf(parameter);
    if (out.callbackParameterNames.empty()) {
      out.callbackParameterNames = callbackParameterNames(parameter.getTypeSourceInfo());
    }
    const clang::ASTContext& context = function.getASTContext();
    const auto* array = context.getAsConstantArrayType(parameter.getOriginalType());
    if (array != nullptr && !isVaList(context, parameter.getType())) {
      out.declaredLength = array->getZExtSize();
    }
    readAttributes(out, *each, index);
  }
  return out;
}

void describeResult(Function& out, const clang::FunctionDecl& function) {
  out.resultTypedefName = typedefNameOf(function.getReturnType());
  for (const clang::FunctionDecl* each : function.redecls()) {
    const QualType result = each->getDeclaredReturnType();
    if (out.resultNullability == Nullability::Unknown)
      out.resultNullability = nullabilityOf(result);
    if (each->hasAttr<clang::ReturnsNonNullAttr>()) out.resultNullability = Nullability::NonNull;
    out.isReceiverLifetimeBound |= isReceiverLifetimeBound(*each);
    out.returnsOwnership |=
        isGslOwner(result) ||
        llvm::any_of(each->specific_attrs<clang::OwnershipAttr>(), [](const auto* ownership) {
          return ownership->getOwnKind() == clang::OwnershipAttr::Returns;
        });
  }
}

}  // namespace cxxtract
