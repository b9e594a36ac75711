// The table's types, classes and enums, each of which it makes once.
#include "extractor/declarations/constants.h"
#include "extractor/declarations/declaration_table.h"
#include "extractor/declarations/oversized.h"
#include "extractor/parse/gcc_passing.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;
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

/// Other libraries' typedefs are not in the model, but nobody knows `FILE` as `_IO_FILE`.
std::string publicName(const clang::RecordDecl& decl, const std::string& tag) {
  if (!tag.starts_with('_') || decl.getDeclContext()->isRecord()) return tag;
  for (const clang::TagDecl* each : decl.redecls()) {
    for (const clang::Decl* sibling : each->getLexicalDeclContext()->decls()) {
      const auto* alias = dyn_cast<clang::TypedefNameDecl>(sibling);
      const clang::TagDecl* named =
          alias != nullptr ? alias->getUnderlyingType()->getAsTagDecl() : nullptr;
      if (clang::declaresSameEntity(named, &decl) && !alias->getName().starts_with('_')) {
        return alias->getNameAsString();
      }
    }
  }
  return tag;
}

/// On Windows a va_list is a `char*`, and only its typedef tells them apart.
bool isPointerForVaList(const clang::ASTContext& context, clang::QualType written) {
  const auto* alias = written->isPointerType() ? written->getAs<clang::TypedefType>() : nullptr;
  return alias != nullptr && (alias->getDecl() == context.getBuiltinVaListDecl() ||
                              isPointerForVaList(context, alias->desugar()));
}

/// Says where such pointers are in a type, and is empty if it has none.
std::string placesOfVaLists(const clang::ASTContext& context, clang::QualType written) {
  if (!context.getBuiltinVaListType()->isPointerType()) return "";
  if (isPointerForVaList(context, written)) return ".";
  if (written->isPointerType() || written->isReferenceType()) {
    const std::string inner = placesOfVaLists(context, written->getPointeeType());
    return inner.empty() ? "" : "*" + inner;
  }
  std::string places;
  if (const auto* function = written->getAs<clang::FunctionProtoType>()) {
    for (const auto& [index, parameter] : llvm::enumerate(function->param_types())) {
      const std::string inner = placesOfVaLists(context, parameter);
      places += inner.empty() ? "" : "(" + std::to_string(index) + inner + ")";
    }
  }
  return places;
}

}  // namespace

const Type* DeclarationTable::typeOf(clang::QualType written) {
  speller_.code.learnTypedefs(written);
  clang::QualType type = written.getCanonicalType();
  type.removeLocalRestrict();
  if (isVaList(context_, type)) type = context_.getBuiltinVaListType().getCanonicalType();
  if (std::string places = placesOfVaLists(context_, written); !places.empty()) {
    type = writtenWithVaLists_.try_emplace({type.getAsOpaquePtr(), places}, written).first->second;
  }
  if (const Type* known = types_.lookup(type)) return known;

  Type& out = api_.types.emplace_back();
  types_[type] = &out;
  out.isConst = type.isConstQualified();
  out.isVolatile = type.isVolatileQualified();
  out.spelling = speller_.code.type(type);
  out.display = speller_.display.type(type);
  clang::Qualifiers removed;
  const clang::QualType bare = context_.getUnqualifiedArrayType(type, removed);
  out.unqualified = out.isConst || out.isVolatile ? typeOf(bare) : &out;
  classify(out, type);
  return &out;
}

void DeclarationTable::classify(Type& out, clang::QualType type) {
  if (isVaList(context_, type)) {
    out.kind = Kind::VaList;
  } else if (isPointerForVaList(context_, type)) {
    out.kind = Kind::VaList;
    out.display = "va_list";
  } else if (auto* record = type->getAsRecordDecl()) {
    out.kind = Kind::Record;
    out.record = &recordOf(*record);
  } else if (auto* enumeration = type->getAsEnumDecl()) {
    const bool isNamed = !nameOfTag(*enumeration).empty();
    out.kind = isNamed ? Kind::Enum : Kind::Integer;
    if (isNamed) out.enumeration = &enumOf(*enumeration);
  } else if (speller_.display.isTooLarge(type)) {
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
  } else if (const auto* function = type->getAs<clang::FunctionType>();
             function != nullptr && function->getCallConv() == clang::CC_C &&
             !isCalledOtherwiseByGcc(unit_, *function)) {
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

Record& DeclarationTable::recordOf(clang::RecordDecl& any) {
  if (Record* known = records_.lookup(any.getCanonicalDecl())) return *known;
  clang::RecordDecl& decl = *any.getDefinitionOrSelf();
  const Site site = siteOf(decl);
  if (Record* viaParent = records_.lookup(any.getCanonicalDecl())) return *viaParent;
  Record& record = api_.records.emplace_back();
  records_[decl.getCanonicalDecl()] = &record;
  states_[&record] = {.record = &record, .decl = &decl};

  const std::string name = nameOfTag(decl);
  describe(record, decl, site, name.empty() ? "unnamed" : name);
  record.origin = originOf(decl);
  if (record.origin == Origin::Foreign) record.name = publicName(decl, record.name);
  record.isUnion = decl.isUnion();
  record.type = typeOf(context_.getCanonicalTagType(&decl));
  record.qualifiedName = speller_.display.type(context_.getCanonicalTagType(&decl));
  record.signature = decl.getKindName().str() + " " + record.qualifiedName;
  if (isElided(*record.type)) {
    record.skip = typeIsTooLarge();
    return record;
  }
  if (const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    const clang::ClassTemplateDecl& pattern = *specialisation->getSpecializedTemplate();
    record.templateName = speller_.display.qualifiedName(pattern);
    record.templateArguments = argumentsOf(pattern, specialisation->getTemplateArgs().asArray());
  }
  if (name.empty() || decl.getParentFunctionOrMethod() != nullptr) {
    record.skip = {.reason = SkipReason::Unnameable,
                   .detail =
                       "No code outside its definition can name this type. Wrap what uses it "
                       "in an inline function with nameable types."};
  }
  return record;
}

Enum& DeclarationTable::enumOf(clang::EnumDecl& any) {
  const Site site = siteOf(any);
  if (Enum* known = enums_.lookup(any.getCanonicalDecl())) return *known;
  Enum& out = api_.enums.emplace_back();
  enums_[any.getCanonicalDecl()] = &out;
  // A scoped enum in a template has no enumerators until they are asked for.
  if (any.getInstantiatedFromMemberEnum() != nullptr) {
    unit_.attempt([&] { unit_.sema().RequireCompleteEnumDecl(&any, unit_.end()); });
  }
  const clang::EnumDecl& decl = *any.getDefinitionOrSelf();
  describe(out, decl, site, nameOfTag(decl));
  out.origin = site.parent != nullptr ? site.parent->origin : originOf(decl);
  out.signature = (decl.isScoped() ? "enum class " : "enum ") + out.qualifiedName;
  out.type = typeOf(context_.getCanonicalTagType(&decl));
  out.underlying = typeOf(decl.isComplete() ? decl.getIntegerType().getUnqualifiedType()
                                            : clang::QualType(context_.UnsignedIntTy));
  out.isScoped = decl.isScoped();
  for (const clang::EnumConstantDecl* constant : decl.enumerators()) {
    Enumerator& enumerator = out.enumerators.emplace_back();
    describe(enumerator, *constant, site, constant->getNameAsString());
    enumerator.origin = out.origin;
    enumerator.qualifiedName = enumerator.signature = speller_.display.qualifiedName(*constant);
    enumerator.value = bitsOf(constant->getInitVal());
  }
  return out;
}

std::vector<TemplateArgument> DeclarationTable::argumentsOf(
    const clang::TemplateDecl& pattern, llvm::ArrayRef<clang::TemplateArgument> arguments) {
  std::vector<TemplateArgument> result;
  for (const auto& [index, whole] : llvm::enumerate(arguments)) {
    const bool isDefault = isDefaultArgument(pattern, arguments, index);
    const bool isPack = whole.getKind() == clang::TemplateArgument::Pack;
    for (const auto& each : isPack ? whole.getPackAsArray() : llvm::ArrayRef(whole)) {
      if (each.getKind() == clang::TemplateArgument::Type) {
        result.push_back({.type = typeOf(each.getAsType()), .isDefault = isDefault});
      } else {
        result.push_back({.value = speller_.display.argument(each), .isDefault = isDefault});
      }
    }
  }
  return result;
}

void DeclarationTable::measureTypes() {
  for (const auto& [type, out] : types_) {
    const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
    if (type->isIncompleteType() || type->isFunctionType() || type->isUndeducedType() ||
        !type->isConstantSizeType() || (tag != nullptr && tag->isInvalidDecl())) {
      continue;
    }
    out->size = context_.getTypeSizeInChars(type).getQuantity();
  }
}

}  // namespace cxxtract
