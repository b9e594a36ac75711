#include "extractor/spelling/type_printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

std::string qualifiersOf(clang::Qualifiers qualifiers) {
  return std::string(qualifiers.hasConst() ? "const " : "") +
         (qualifiers.hasVolatile() ? "volatile " : "") +
         (qualifiers.hasRestrict() ? "__restrict " : "");
}

/// `string` for std::basic_string<char>, and so on; else empty.
std::string standardAlias(const clang::ClassTemplateSpecializationDecl& record,
                          llvm::ArrayRef<clang::TemplateArgument> written) {
  llvm::StringRef name = record.getName();
  if (!record.isInStdNamespace() || !name.consume_front("basic_") || written.size() != 1 ||
      written[0].getKind() != clang::TemplateArgument::Type) {
    return {};
  }
  const QualType character = written[0].getAsType();
  if (character == record.getASTContext().CharTy) return name.str();
  if (character->isWideCharType()) return "w" + name.str();
  if (!name.starts_with("string")) return {};
  if (character->isChar16Type()) return "u16" + name.str();
  return character->isChar32Type() ? "u32" + name.str() : "";
}

}  // namespace

bool isVaList(const clang::ASTContext& context, QualType type) {
  const QualType list = context.getBuiltinVaListType();
  if (list->isPointerType()) return false;
  return clang::ASTContext::hasSameUnqualifiedType(type, list) ||
         clang::ASTContext::hasSameUnqualifiedType(type, context.getAdjustedParameterType(list));
}

bool isDefaultArgument(const clang::TemplateDecl& pattern,
                       llvm::ArrayRef<clang::TemplateArgument> arguments, size_t index) {
  if (arguments[index].getIsDefaulted()) return true;
  const auto* parameters =
      llvm::cast<clang::TemplateDecl>(pattern.getMostRecentDecl())->getTemplateParameters();
  return index < parameters->size() &&
         clang::isSubstitutedDefaultArgument(pattern.getASTContext(), arguments[index],
                                             parameters->getParam(index), arguments,
                                             parameters->getDepth());
}

std::string TypePrinter::type(QualType type, const std::string& name) {
  type = type.getCanonicalType();
  if (type->getAsTagDecl() != nullptr || !isTooLarge(type)) return declare(type, name);
  const size_t number = elided_.try_emplace(type, elided_.size()).first->second;
  return fmt::format("<{}{}>{}{}", kElision, number, name.empty() ? "" : " ", name);
}

std::string TypePrinter::declare(QualType type, const std::string& declarator) {
  if (!isVaList(context_, type)) {
    if (const auto* array = context_.getAsArrayType(type)) {
      const auto* sized = dyn_cast<clang::ConstantArrayType>(array);
      const std::string length = sized != nullptr ? std::to_string(sized->getZExtSize()) : "";
      return declare(array->getElementType(), declarator + "[" + length + "]");
    }
    if (const auto* function = type->getAs<clang::FunctionType>()) {
      return declare(function->getReturnType(), declarator + parameterList(*function));
    }
    if (type->isPointerType() || type->isReferenceType() || type->isMemberPointerType()) {
      return declareIndirect(type, declarator);
    }
  }
  const bool isSpaced = !declarator.empty() && !declarator.starts_with('[');
  return qualifiersOf(type.getQualifiers()) + leaf(type.getUnqualifiedType()) +
         (isSpaced ? " " : "") + declarator;
}

std::string TypePrinter::declareIndirect(QualType type, const std::string& declarator) {
  std::string text = "*";
  if (type->isReferenceType()) text = type->isLValueReferenceType() ? "&" : "&&";
  if (const auto* member = type->getAs<clang::MemberPointerType>()) {
    // After a class name, a leading `::` would continue that name.
    text = llvm::StringRef(tagName(*member->getMostRecentCXXRecordDecl())).ltrim(':').str() + "::*";
  }
  text = llvm::StringRef(text + qualifiersOf(type.getQualifiers()) + declarator).rtrim().str();
  const QualType pointee = type->getPointeeType();
  const bool bindsTighter =
      pointee->isFunctionType() || (pointee->isArrayType() && !isVaList(context_, pointee));
  return declare(pointee, bindsTighter ? "(" + text + ")" : text);
}

std::string TypePrinter::parameterList(const clang::FunctionType& function) {
  const auto* prototype = dyn_cast<clang::FunctionProtoType>(&function);
  if (prototype == nullptr) return "()";
  std::vector<std::string> parameters;
  for (const QualType parameter : prototype->param_types()) parameters.push_back(type(parameter));
  if (prototype->isVariadic()) parameters.emplace_back("...");
  if (parameters.empty() && !context_.getLangOpts().CPlusPlus) parameters.emplace_back("void");
  std::string text = fmt::format("({}) {}", fmt::join(parameters, ", "),
                                 qualifiersOf(prototype->getMethodQuals()));
  if (prototype->getRefQualifier() == clang::RQ_LValue) text += "& ";
  if (prototype->getRefQualifier() == clang::RQ_RValue) text += "&& ";
  if (prototype->isNothrow() && context_.getLangOpts().CPlusPlus) text += "noexcept";
  return llvm::StringRef(text).rtrim().str();
}

std::string TypePrinter::leaf(QualType type) {
  if (isVaList(context_, type)) return isForCompiler_ ? "__builtin_va_list" : "va_list";
  if (const clang::TagDecl* tag = type->getAsTagDecl()) {
    return (needsKeyword(*tag) ? tag->getKindName().str() + " " : "") + tagName(*tag);
  }
  if (const auto* vector = type->getAs<clang::VectorType>(); vector && !type->isExtVectorType()) {
    return fmt::format("{} __attribute__((__vector_size__({})))",
                       this->type(vector->getElementType()),
                       context_.getTypeSizeInChars(type).getQuantity());
  }
  if (isForCompiler_ && type->isNullPtrType()) return "__typeof__(nullptr)";
  if (type->isBooleanType()) {
    return isForCompiler_ && !context_.getLangOpts().CPlusPlus ? "_Bool" : "bool";
  }
  return type.getAsString(context_.getPrintingPolicy());
}

bool TypePrinter::needsKeyword(const clang::TagDecl& tag) {
  if (!isForCompiler_ || tag.getIdentifier() == nullptr) return false;
  if (!context_.getLangOpts().CPlusPlus) return true;
  const auto namesakes = tag.getDeclContext()->getRedeclContext()->lookup(tag.getDeclName());
  return publicTypedefOf(tag) == nullptr && llvm::any_of(namesakes, [](const auto* namesake) {
           return llvm::isa<clang::ValueDecl, clang::FunctionTemplateDecl>(
               namesake->getUnderlyingDecl());
         });
}

std::string TypePrinter::tagName(const clang::TagDecl& tag) {
  if (const auto found = tagNames_.find(tag.getCanonicalDecl()); found != tagNames_.end()) {
    return found->second;
  }
  std::string name =
      isTooLarge(context_.getCanonicalTagType(&tag)) ? std::string(kElision) : composeTagName(tag);
  if (name.size() > kLongestName || name.find(kElision) != std::string::npos) {
    name = fmt::format("{}<{}{}>", nameOfTag(tag), kElision, tagNames_.size());
  }
  tagNames_[tag.getCanonicalDecl()] = name;
  return name;
}

std::string TypePrinter::composeTagName(const clang::TagDecl& tag) {
  if (isForCompiler_) {
    if (const auto* alias = publicTypedefOf(tag)) return qualifiedName(*alias);
    if (const auto* maker = makers_.lookup(tag.getCanonicalDecl())) return resultOf(*maker);
    if (tag.getIdentifier() == nullptr) return unnamedTag(tag);
    if (std::string name = throughPublicMember(tag); !name.empty()) return name;
  }
  if (const auto* record = dyn_cast<clang::ClassTemplateSpecializationDecl>(&tag)) {
    return specialisation(*record);
  }
  const std::string name = nameOfTag(tag);
  return prefix(tag.getDeclContext(), tag.getDeclName()) + (name.empty() ? "(unnamed)" : name);
}

std::string TypePrinter::specialisation(const clang::ClassTemplateSpecializationDecl& record) {
  const auto all = record.getTemplateArgs().asArray();
  auto written = all;
  while (!written.empty() &&
         isDefaultArgument(*record.getSpecializedTemplate(), all, written.size() - 1)) {
    written = written.drop_back();
  }
  const std::string alias = isForCompiler_ ? "" : standardAlias(record, written);
  if (!alias.empty()) return "std::" + alias;
  return qualifiedName(*record.getSpecializedTemplate()) + arguments(written);
}

std::string TypePrinter::prefix(const clang::DeclContext* scope, clang::DeclarationName name) {
  if (isForCompiler_ && !context_.getLangOpts().CPlusPlus) return {};
  if (const auto* enumeration = dyn_cast<clang::EnumDecl>(scope)) {
    return enumeration->isScoped() ? tagName(*enumeration) + "::" : prefix(scope->getParent());
  }
  if (const clang::RecordDecl* record = enclosingRecord(scope)) return tagName(*record) + "::";
  if (!isForCompiler_) {
    std::string text;
    for (const std::string& part : namespaces_.of(scope)) text += part + "::";
    return text;
  }
  const auto* space = dyn_cast<clang::NamespaceDecl>(scope->getEnclosingNamespaceContext());
  if (space == nullptr) return "::";
  if (space->isAnonymousNamespace() || (name && space->isRedundantInlineQualifierFor(name))) {
    return prefix(space->getParent(), name);
  }
  return qualifiedName(*space) + "::";
}

std::string TypePrinter::qualifiedName(const clang::NamedDecl& decl) {
  return prefix(decl.getDeclContext(), decl.getDeclName()) + decl.getNameAsString();
}

std::string TypePrinter::arguments(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<std::string> texts;
  for (const clang::TemplateArgument& each : arguments) texts.push_back(argument(each));
  std::erase(texts, "");
  const std::string list = llvm::join(texts, ", ");
  const bool isCxx98 = isForCompiler_ && !context_.getLangOpts().CPlusPlus11;
  return isCxx98 ? "< " + list + " >" : "<" + list + ">";
}

std::string TypePrinter::argument(const clang::TemplateArgument& argument) {
  switch (argument.getKind()) {
    case clang::TemplateArgument::Type:
      return type(argument.getAsType());
    case clang::TemplateArgument::Integral:
      return integer(argument.getAsIntegral(), argument.getIntegralType());
    case clang::TemplateArgument::Pack: {
      const std::string list = arguments(argument.getPackAsArray());
      return llvm::StringRef(list).drop_front().drop_back().trim().str();
    }
    case clang::TemplateArgument::Template:
      if (const auto* decl = argument.getAsTemplate().getAsTemplateDecl()) {
        return qualifiedName(*decl);
      }
      break;
    case clang::TemplateArgument::Declaration:
      if (llvm::isa<clang::TemplateParamObjectDecl>(argument.getAsDecl())) break;
      return (argument.getParamTypeForDecl()->isReferenceType() ? "" : "&") +
             qualifiedName(*argument.getAsDecl());
    default:
      break;
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  argument.print(context_.getPrintingPolicy(), stream, /*IncludeType=*/true);
  return text;
}

std::string TypePrinter::integer(const llvm::APSInt& value, QualType type) {
  if (type->isBooleanType()) return value.getBoolValue() ? "true" : "false";
  if (const auto* enumeration = type->getAsEnumDecl()) {
    for (const clang::EnumConstantDecl* constant : enumeration->enumerators()) {
      if (llvm::APSInt::isSameValue(constant->getInitVal(), value)) return qualifiedName(*constant);
    }
  }
  std::string digits = llvm::toString(value, 10);
  if (!isForCompiler_ || clang::ASTContext::hasSameType(type, context_.IntTy)) return digits;
  // The cast matters to a parameter declared `auto`; no signed literal holds 64 set bits.
  if (value.getBitWidth() >= 64 && value.isSignBitSet()) digits += "ULL";
  return "static_cast< " + this->type(type) + ">(" + digits + ")";
}

}  // namespace cxxtract
