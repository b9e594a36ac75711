// Names, for a compiler, the types that have no name of their own at global scope.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "extractor/spelling/type_printer.h"

namespace cxxtract {

using clang::QualType;
using llvm::dyn_cast;

/// Whether code at global scope may write the declaration's name.
bool TypePrinter::isAccessible(const clang::NamedDecl& decl) {
  if (const auto known = accessible_.find(&decl); known != accessible_.end()) return known->second;
  const bool result = hasAccessibleParts(decl);
  accessible_[&decl] = result;
  return result;
}

bool TypePrinter::hasAccessibleParts(const clang::NamedDecl& decl) {
  if (decl.getAccess() == clang::AS_private || decl.getAccess() == clang::AS_protected ||
      decl.getParentFunctionOrMethod() != nullptr) {
    return false;
  }
  if (const auto* record = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    for (const clang::TemplateArgument& argument : record->getTemplateArgs().asArray()) {
      if (argument.getKind() != clang::TemplateArgument::Type) continue;
      const auto* tag = argument.getAsType()->getPointeeOrArrayElementType()->getAsTagDecl();
      if (tag != nullptr && !isAccessible(*tag)) return false;
    }
    return isAccessible(*record->getSpecializedTemplate());
  }
  const clang::RecordDecl* parent = enclosingRecord(decl.getDeclContext());
  return parent == nullptr || isAccessible(*parent);
}

std::string TypePrinter::unnamedTag(const clang::TagDecl& tag) {
  const clang::NamedDecl* declarator = firstDeclaratorOf(tag);
  if (declarator == nullptr) {
    const auto* enumeration = dyn_cast<clang::EnumDecl>(&tag);
    if (enumeration == nullptr || enumeration->enumerators().empty()) return "void";
    return "__typeof__(" + qualifiedName(**enumeration->enumerator_begin()) + ")";
  }
  std::string value = qualifiedName(*declarator);
  QualType declared;
  if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(declarator)) {
    declared = alias->getUnderlyingType();
    if (declared->getAsTagDecl() != nullptr) return value;
    value = "(*(" + value + " *)0)";
  } else {
    declared = llvm::cast<clang::ValueDecl>(declarator)->getType();
    if (const auto* field = dyn_cast<clang::FieldDecl>(declarator)) {
      if (const clang::RecordDecl* owner = enclosingRecord(field->getParent())) {
        value = fmt::format("(({} *)0)->{}", type(context_.getCanonicalTagType(owner)),
                            field->getName().str());
      }
    }
    // Unlike __typeof__, decltype may come before `::`.
    if (declared->getAsTagDecl() != nullptr && context_.getLangOpts().CPlusPlus11) {
      return "decltype(" + value + ")";
    }
  }
  for (; declared->getAsTagDecl() == nullptr; value += "[0]") {
    declared = declared->isArrayType() ? context_.getAsArrayType(declared)->getElementType()
                                       : declared->getPointeeType();
  }
  return "__typeof__(" + value + ")";
}

void TypePrinter::learnTypedefs(QualType written) {
  for (; !written.isNull(); written = written->getPointeeType()) {
    const clang::TagDecl* tag = written->getAsTagDecl();
    const auto* alias = written->getAs<clang::TypedefType>();
    if (tag != nullptr && alias != nullptr && !alias->desugar().hasQualifiers() &&
        !isAccessible(*tag) && isAccessible(*alias->getDecl())) {
      typedefs_.try_emplace(tag->getCanonicalDecl(), alias->getDecl());
    }
  }
}

const clang::TypedefNameDecl* TypePrinter::publicTypedefOf(const clang::TagDecl& tag) {
  if (isAccessible(tag)) return nullptr;
  if (const auto* learnt = typedefs_.lookup(tag.getCanonicalDecl())) return learnt;
  for (const auto* owner = enclosingRecord(tag.getDeclContext()); owner != nullptr;
       owner = enclosingRecord(owner->getDeclContext())) {
    for (const clang::Decl* member : owner->decls()) {
      const auto* alias = dyn_cast<clang::TypedefNameDecl>(member);
      if (alias != nullptr && isAccessible(*alias) &&
          alias->getUnderlyingType().getCanonicalType() == context_.getCanonicalTagType(&tag)) {
        return alias;
      }
    }
  }
  return nullptr;
}

std::string TypePrinter::throughPublicMember(const clang::TagDecl& tag) {
  const clang::RecordDecl* owner = enclosingRecord(tag.getDeclContext());
  if (owner == nullptr || tag.getAccess() == clang::AS_public ||
      !context_.getLangOpts().CPlusPlus11) {
    return {};
  }
  const auto isNameable = [&](const clang::ParmVarDecl* parameter) {
    const clang::TagDecl* taken =
        parameter->getType().getNonReferenceType()->getPointeeOrArrayElementType()->getAsTagDecl();
    return taken == nullptr || isAccessible(*taken);
  };
  const QualType wanted = context_.getCanonicalTagType(&tag);
  for (const clang::Decl* decl : owner->decls()) {
    const auto* member = dyn_cast<clang::DeclaratorDecl>(decl);
    if (member == nullptr || member->getAccess() != clang::AS_public) continue;
    const clang::FunctionDecl* method = member->getAsFunction();
    const QualType given =
        (method != nullptr ? method->getReturnType() : member->getType()).getCanonicalType();
    const bool isIndirect = given->getPointeeType() == wanted;
    if ((given != wanted && !isIndirect) ||
        llvm::isa<clang::CXXConversionDecl, clang::CXXConstructorDecl>(member) ||
        (method != nullptr && !llvm::all_of(method->parameters(), isNameable))) {
      continue;
    }
    const auto* overload = dyn_cast<clang::CXXMethodDecl>(member);
    std::string use =
        fmt::format("(({}{} *)0)->{}", overload != nullptr && overload->isConst() ? "const " : "",
                    tagName(*owner), member->getNameAsString());
    if (method != nullptr) use += argumentsFor(*method);
    if (!isIndirect) return "decltype(" + use + ")";
    return (given->isPointerType() ? "__typeof__(*" : "__typeof__(") + use + ")";
  }
  return {};
}

bool TypePrinter::isUnnameable(QualType type) {
  const clang::TagDecl* tag =
      type.getNonReferenceType()->getPointeeOrArrayElementType()->getAsTagDecl();
  if (tag == nullptr || isTooLarge(type) || makers_.contains(tag->getCanonicalDecl())) return false;
  const auto* record = dyn_cast<clang::CXXRecordDecl>(tag);
  if (!isAccessible(*tag) || (record != nullptr && record->isLambda())) return true;
  const auto* made = dyn_cast<clang::ClassTemplateSpecializationDecl>(tag);
  return made != nullptr && llvm::any_of(made->getTemplateArgs().asArray(),
                                         [&](const auto& each) { return isUnnameable(each); });
}

bool TypePrinter::isUnnameable(const clang::TemplateArgument& argument) {
  if (argument.getKind() == clang::TemplateArgument::Pack) {
    return llvm::any_of(argument.getPackAsArray(),
                        [&](const auto& each) { return isUnnameable(each); });
  }
  return argument.getKind() == clang::TemplateArgument::Type && isUnnameable(argument.getAsType());
}

void TypePrinter::learnResult(const clang::FunctionDecl& function) {
  const QualType result = function.getReturnType();
  const clang::TagDecl* tag = result->getAsTagDecl();
  if (tag == nullptr || result.hasQualifiers() ||
      function.getDeclaredReturnType()->getContainedAutoType() == nullptr ||
      llvm::isa<clang::CXXConversionDecl>(function) || !isAccessible(function) ||
      !isUnnameable(result) || llvm::any_of(function.parameters(), [&](const auto* parameter) {
        return isUnnameable(parameter->getType());
      })) {
    return;
  }
  makers_[tag->getCanonicalDecl()] = &function;
  tagNames_.erase(tag->getCanonicalDecl());
}

/// The type of an unevaluated call.
std::string TypePrinter::resultOf(const clang::FunctionDecl& function) {
  const bool isFriend = function.getFriendObjectKind() != clang::Decl::FOK_None;
  std::string callee = isFriend ? function.getNameAsString() : qualifiedName(function);
  if (const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
      method != nullptr && method->isImplicitObjectMemberFunction()) {
    callee = valueOf(method->getFunctionObjectParameterReferenceType()) + '.' +
             function.getNameAsString();
  }
  if (const auto* chosen = function.getTemplateSpecializationArgs(); chosen && !isFriend) {
    callee += ' ' + arguments(chosen->asArray());
  }
  return fmt::format("decltype({}{})", callee, argumentsFor(function));
}

std::string TypePrinter::valueOf(QualType type) {
  const QualType maker = context_.getFunctionType(type, {}, {});
  return "((" + this->type(context_.getPointerType(maker)) + ")0)()";
}

/// An argument list, for an unevaluated call, of exactly the parameters' types.
std::string TypePrinter::argumentsFor(const clang::FunctionDecl& function) {
  std::vector<std::string> values;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    values.push_back(valueOf(parameter->getType()));
  }
  return fmt::format("({})", fmt::join(values, ", "));
}

}  // namespace cxxtract
