// Interns types.
#include "extractor/declarations/declaration_importer.h"

namespace cxxtract {
namespace {

using Kind = Type::Kind;

Kind scalarKind(clang::QualType type) {
  if (type->isVoidType()) return Kind::Void;
  if (type->isBooleanType()) return Kind::Bool;
  if (type->isNullPtrType()) return Kind::NullPointer;
  const auto* builtin = type->getAs<clang::BuiltinType>();
  if (builtin == nullptr) return Kind::Other;
  if (builtin->isInteger()) return Kind::Integer;
  const bool isFloating = builtin->getKind() == clang::BuiltinType::Float ||
                          builtin->getKind() == clang::BuiltinType::Double ||
                          builtin->getKind() == clang::BuiltinType::LongDouble;
  return isFloating ? Kind::Floating : Kind::Other;
}

}  // namespace

const Type* Importer::typeOf(clang::QualType written) {
  spelling_.learnTypedefs(written);
  clang::QualType type = written.getCanonicalType();
  type.removeLocalRestrict();
  if (isVaList(context_, type)) type = context_.getBuiltinVaListType().getCanonicalType();
  if (const Type* known = types_.lookup(type)) return known;

  Type& out = api_.types.emplace_back();
  types_[type] = &out;
  out.isConst = type.isConstQualified();
  out.isVolatile = type.isVolatileQualified();
  out.spelling = spelling_.type(type);
  out.display = display_.type(type);
  clang::Qualifiers removed;
  const clang::QualType bare = context_.getUnqualifiedArrayType(type, removed);
  out.unqualified = out.isConst || out.isVolatile ? typeOf(bare) : &out;
  classify(out, type);
  return &out;
}

void Importer::classify(Type& out, clang::QualType type) {
  if (isVaList(context_, type)) {
    out.kind = Kind::VaList;
  } else if (auto* record = type->getAsRecordDecl()) {
    out.kind = Kind::Record;
    out.record = &recordOf(*record);
  } else if (auto* enumeration = type->getAsEnumDecl()) {
    const bool isNamed = !nameOfTag(*enumeration).empty();
    out.kind = isNamed ? Kind::Enum : Kind::Integer;
    if (isNamed) out.enumeration = &enumOf(*enumeration);
  } else if (display_.isTooLarge(type)) {
    out.kind = Kind::Other;
  } else if (type->isPointerType() || type->isReferenceType()) {
    out.kind = type->isRValueReferenceType() ? Kind::RvalueReference : Kind::Reference;
    if (type->isPointerType()) out.kind = Kind::Pointer;
    out.inner = typeOf(type->getPointeeType());
  } else if (const auto* member = type->getAs<clang::MemberPointerType>()) {
    out.kind = Kind::MemberPointer;
    out.inner = typeOf(member->getPointeeType());
    out.record = &recordOf(*member->getMostRecentCXXRecordDecl());
  } else if (type->isConstantArrayType() || type->isIncompleteArrayType()) {
    out.kind = Kind::Array;
    out.inner = typeOf(context_.getAsArrayType(type)->getElementType());
    if (const auto* sized = context_.getAsConstantArrayType(type))
      out.length = sized->getZExtSize();
  } else if (const auto* function = type->getAs<clang::FunctionType>()) {
    out.kind = Kind::Function;
    out.inner = typeOf(function->getReturnType());
    if (const auto* prototype = llvm::dyn_cast<clang::FunctionProtoType>(function)) {
      for (const clang::QualType each : prototype->param_types()) {
        out.parameters.push_back(typeOf(each));
      }
      out.isVariadic = prototype->isVariadic();
      out.isNoexcept = prototype->isNothrow();
    }
  } else {
    out.kind = scalarKind(type);
  }
  out.isSigned = type->isSignedIntegerOrEnumerationType() || type->isRealFloatingType();
}

void Importer::measureTypes() {
  for (const auto& [type, out] : types_) {
    const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
    if (type->isIncompleteType() || type->isFunctionType() || type->isUndeducedType() ||
        !type->isConstantSizeType() || (tag != nullptr && tag->isInvalidDecl())) {
      continue;
    }
    out->size = context_.getTypeSizeInChars(type).getQuantity();
  }
}

std::vector<TemplateArgument> Importer::argumentsOf(
    const clang::TemplateDecl& pattern, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<TemplateArgument> result;
  for (const auto& [index, whole] : llvm::enumerate(arguments)) {
    const bool isDefault = isDefaultArgument(pattern, arguments, index);
    const bool isPack = whole.getKind() == clang::TemplateArgument::Pack;
    for (const auto& each : isPack ? whole.getPackAsArray() : llvm::ArrayRef(whole)) {
      if (each.getKind() == clang::TemplateArgument::Type) {
        result.push_back({.type = typeOf(each.getAsType()), .isDefault = isDefault});
      } else {
        result.push_back({.value = display_.argument(each), .isDefault = isDefault});
      }
    }
  }
  return result;
}

}  // namespace cxxtract
