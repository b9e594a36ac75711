#include "extractor/declarations/class_layout.h"

#include <clang/AST/RecordLayout.h>
#include <clang/Sema/Lookup.h>

namespace cxxtract {
namespace {

using llvm::dyn_cast;
using Methods = std::vector<const clang::CXXMethodDecl*>;

/// The class's own `operator new` or `delete` that anyone may call; nothing if it has none at all.
std::optional<Methods> publicOperators(TranslationUnit& unit, clang::CXXRecordDecl& decl,
                                       clang::OverloadedOperatorKind kind) {
  clang::LookupResult found(unit.sema(), unit.context().DeclarationNames.getCXXOperatorName(kind),
                            unit.end(), clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  if (!unit.sema().LookupQualifiedName(found, &decl)) return std::nullopt;
  Methods methods;
  if (found.isAmbiguous()) return methods;
  for (const clang::DeclAccessPair candidate : found.asUnresolvedSet().pairs()) {
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(
        candidate->getUnderlyingDecl()->getAsFunction());
    if (method != nullptr && !method->isDeleted() && candidate.getAccess() == clang::AS_public) {
      methods.push_back(method);
    }
  }
  return methods;
}

void readAllocator(TranslationUnit& unit, Record& record, clang::CXXRecordDecl& decl) {
  const auto takesSize = [](const clang::CXXMethodDecl* method) {
    return method->getMinRequiredArguments() <= 1;
  };
  const auto takesAlignment = [](const clang::CXXMethodDecl* method) {
    return method->getMinRequiredArguments() == 2 &&
           method->getParamDecl(1)->getType()->isAlignValT();
  };
  const auto isUsual = [&](const clang::CXXMethodDecl* method) {
    return unit.sema().isUsualDeallocationFunction(method);
  };
  const std::optional<Methods> allocators = publicOperators(unit, decl, clang::OO_New);
  const std::optional<Methods> deallocators = publicOperators(unit, decl, clang::OO_Delete);
  const bool hasPlainNew = allocators && llvm::any_of(*allocators, takesSize);
  const bool allowsNew = !allocators || hasPlainNew || llvm::any_of(*allocators, takesAlignment);
  const bool allowsDelete = !deallocators || llvm::any_of(*deallocators, isUsual);
  record.hasOwnAllocator = allocators || deallocators;
  record.forbidsNew = !allowsNew || !allowsDelete;
  record.hidesDelete = hasPlainNew && !allowsDelete;
}

void readTraits(clang::Sema& sema, Record& record, clang::CXXRecordDecl& decl) {
  const clang::CXXDestructorDecl* destructor = sema.LookupDestructor(&decl);
  const bool isDestructible = destructor != nullptr && !destructor->isDeleted();
  record.destructorAccess = isDestructible ? accessOf(destructor->getAccess()) : Access::Private;
  record.hasVirtualDestructor = destructor != nullptr && destructor->isVirtual();
  record.hasTrivialDestructor = decl.hasTrivialDestructor();
  const auto* copier = sema.LookupCopyingConstructor(&decl, clang::Qualifiers::Const);
  record.claimsCopyable =
      copier != nullptr && !copier->isDeleted() && copier->getAccess() == clang::AS_public;
  record.isPolymorphic = decl.isPolymorphic();
  record.isAbstract = decl.isAbstract();
  record.isFinal = decl.isEffectivelyFinal();
  record.isAggregate = decl.isAggregate();
  record.isStandardLayout = decl.isStandardLayout();
  record.isTriviallyCopyable = decl.isTriviallyCopyable();
  record.isGslOwner = decl.hasAttr<clang::OwnerAttr>();
  record.isGslPointer = decl.hasAttr<clang::PointerAttr>();
}

/// The arguments of libc++'s iterators are nodes and other iterators, so the element is added to
/// them as one that goes without saying.
void addElementOfIterator(DeclarationTable& table, Record& record,
                          const clang::CXXRecordDecl& decl) {
  if (record.origin != Origin::Standard || !decl.isInStdNamespace() ||
      !record.name.starts_with("__") ||
      !(record.name.ends_with("_iterator") || record.name == "__wrap_iter")) {
    return;
  }
  const auto* alias = decl.lookup(&table.unit().context().Idents.get("reference"))
                          .find_first<clang::TypedefNameDecl>();
  if (alias != nullptr && alias->getUnderlyingType()->isLValueReferenceType()) {
    const clang::QualType element = alias->getUnderlyingType().getCanonicalType()->getPointeeType();
    record.templateArguments.push_back({.type = table.typeOf(element), .isDefault = true});
  }
}

}  // namespace

bool completeClass(TranslationUnit& unit, RecordState& state) {
  bool isComplete = false;
  const auto error = unit.attempt([&] {
    isComplete =
        unit.sema().isCompleteType(unit.end(), unit.context().getCanonicalTagType(state.decl));
  });
  state.decl = state.decl->getDefinitionOrSelf();
  if (error || state.decl->isInvalidDecl()) {
    state.record->skip =
        doesNotCompile(error ? error->message : "a class that it needs is invalid");
    return false;
  }
  return isComplete;
}

void layOut(DeclarationTable& table, RecordState& state) {
  TranslationUnit& unit = table.unit();
  Record& record = *state.record;
  clang::RecordDecl* decl = state.decl->getDefinition();
  if (record.isComplete || decl == nullptr || decl->isInvalidDecl()) return;
  const clang::ASTRecordLayout& layout = unit.context().getASTRecordLayout(decl);
  record.isComplete = true;
  record.size = layout.getSize().getQuantity();
  record.alignment = layout.getAlignment().getQuantity();
  for (std::vector<const clang::RecordDecl*> parts = {decl}; !parts.empty();) {
    const auto fields = parts.back()->fields();
    parts.pop_back();
    for (const clang::FieldDecl* field : fields) {
      if (field->isAnonymousStructOrUnion()) {
        parts.push_back(field->getType()->getAsRecordDecl());
      } else if (!field->isUnnamedBitField()) {
        record.storedTypes.push_back(table.typeOf(field->getType()));
        if (field->getParent() == decl) {
          record.storedOffsets.push_back(layout.getFieldOffset(field->getFieldIndex()) / CHAR_BIT);
        }
      }
    }
  }
  auto* cxx = dyn_cast<clang::CXXRecordDecl>(decl);
  if (cxx == nullptr) {
    record.isAggregate = record.isStandardLayout = record.isTriviallyCopyable = true;
    record.claimsCopyable = record.hasTrivialDestructor = true;
    return;
  }
  for (const clang::CXXBaseSpecifier& base : cxx->bases()) {
    auto* baseDecl = base.getType()->getAsCXXRecordDecl();
    const auto offset = base.isVirtual() ? 0 : layout.getBaseClassOffset(baseDecl).getQuantity();
    record.bases.push_back({.record = table.typeOf(base.getType())->record,
                            .access = accessOf(base.getAccessSpecifier()),
                            .isVirtual = base.isVirtual(),
                            .offset = static_cast<std::uint64_t>(offset)});
  }
  addElementOfIterator(table, record, *cxx);
  unit.attempt([&] {
    readTraits(unit.sema(), record, *cxx);
    readAllocator(unit, record, *cxx);
    record.typeInfoName = table.speller().typeInfoName(unit.context().getCanonicalTagType(cxx));
  });
}

bool hasMember(TranslationUnit& unit, clang::CXXRecordDecl& decl, clang::DeclarationName name) {
  clang::LookupResult found(unit.sema(), name, unit.end(), clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  return unit.sema().LookupQualifiedName(found, &decl);
}

}  // namespace cxxtract
