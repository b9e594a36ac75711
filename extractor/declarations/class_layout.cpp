// Classes, structs and unions: identity, layout and traits.
#include <clang/AST/RecordLayout.h>
#include <clang/Sema/Lookup.h>

#include "extractor/declarations/declaration_importer.h"
#include "extractor/declarations/oversized.h"

namespace cxxtract {

using llvm::dyn_cast;

namespace {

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

}  // namespace

Record& Importer::recordOf(clang::RecordDecl& any) {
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
  record.qualifiedName = display_.type(context_.getCanonicalTagType(&decl));
  record.signature = decl.getKindName().str() + " " + record.qualifiedName;
  if (isElided(*record.type)) {
    record.skip = typeIsTooLarge();
    return record;
  }
  if (const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(&decl)) {
    const clang::ClassTemplateDecl& pattern = *specialisation->getSpecializedTemplate();
    record.templateName = display_.qualifiedName(pattern);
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

bool Importer::complete(RecordState& state) {
  bool isComplete = false;
  const auto error = unit_.attempt([&] {
    isComplete = sema_.isCompleteType(unit_.end(), context_.getCanonicalTagType(state.decl));
  });
  state.decl = state.decl->getDefinitionOrSelf();
  if (error || state.decl->isInvalidDecl()) {
    state.record->skip =
        doesNotCompile(error ? error->message : "a class that it needs is invalid");
    return false;
  }
  return isComplete;
}

/// Instantiates and examines a class only once the selection needs it, since each can mention more.
void Importer::expand(const Record& needed) {
  RecordState& state = states_.at(&needed);
  if (std::exchange(state.isExpanded, true) || needed.skip) return;
  Record& record = *state.record;
  if (const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(state.decl)) {
    markUsed(*specialisation->getSpecializedTemplate());
  }
  if (complete(state)) layOut(state);
  auto* decl = dyn_cast<clang::CXXRecordDecl>(state.decl);
  if (!record.isComplete || record.skip) return;
  if (decl != nullptr) readShape(record, *decl);
  if (record.origin != Origin::Own) return;
  importMembers(state);
  if (decl == nullptr) return;
  for (const Base& base : record.bases) importVirtualMethods(*base.record);
  deduceOperators(*decl, record);
  tryTemplates(&record);
}

void Importer::layOut(RecordState& state) {
  Record& record = *state.record;
  clang::RecordDecl* decl = state.decl->getDefinition();
  if (record.isComplete || decl == nullptr || decl->isInvalidDecl()) return;
  const clang::ASTRecordLayout& layout = context_.getASTRecordLayout(decl);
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
        record.storedTypes.push_back(typeOf(field->getType()));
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
    record.bases.push_back({.record = typeOf(base.getType())->record,
                            .access = accessOf(base.getAccessSpecifier()),
                            .isVirtual = base.isVirtual(),
                            .offset = static_cast<std::uint64_t>(offset)});
  }
  unit_.attempt([&] { readTraits(record, *cxx); });
}

void Importer::readTraits(Record& record, clang::CXXRecordDecl& decl) {
  const clang::QualType type = context_.getCanonicalTagType(&decl);
  const clang::CXXDestructorDecl* destructor = sema_.LookupDestructor(&decl);
  const bool isDestructible = destructor != nullptr && !destructor->isDeleted();
  record.destructorAccess = isDestructible ? accessOf(destructor->getAccess()) : Access::Private;
  record.hasVirtualDestructor = destructor != nullptr && destructor->isVirtual();
  record.hasTrivialDestructor = decl.hasTrivialDestructor();
  const auto* copier = sema_.LookupCopyingConstructor(&decl, clang::Qualifiers::Const);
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
  readAllocator(record, decl);
  std::string symbol;
  llvm::raw_string_ostream stream(symbol);
  mangler_->mangleCXXRTTIName(type, stream);
  record.typeInfoName = symbol.substr(std::string_view("_ZTS").size());
}

/// The class's own `operator new` or `delete` that anyone may call; nothing if it has none at all.
std::optional<Importer::Methods> Importer::publicOperators(clang::CXXRecordDecl& decl,
                                                           clang::OverloadedOperatorKind kind) {
  clang::LookupResult found(sema_, context_.DeclarationNames.getCXXOperatorName(kind), unit_.end(),
                            clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  if (!sema_.LookupQualifiedName(found, &decl)) return std::nullopt;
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

void Importer::readAllocator(Record& record, clang::CXXRecordDecl& decl) {
  const auto takesSize = [](const clang::CXXMethodDecl* method) {
    return method->getMinRequiredArguments() <= 1;
  };
  const auto takesAlignment = [](const clang::CXXMethodDecl* method) {
    return method->getMinRequiredArguments() == 2 &&
           method->getParamDecl(1)->getType()->isAlignValT();
  };
  const auto isUsual = [&](const clang::CXXMethodDecl* method) {
    return sema_.isUsualDeallocationFunction(method);
  };
  const std::optional<Methods> allocators = publicOperators(decl, clang::OO_New);
  const std::optional<Methods> deallocators = publicOperators(decl, clang::OO_Delete);
  const bool hasPlainNew = allocators && llvm::any_of(*allocators, takesSize);
  const bool allowsNew = !allocators || hasPlainNew || llvm::any_of(*allocators, takesAlignment);
  const bool allowsDelete = !deallocators || llvm::any_of(*deallocators, isUsual);
  record.hasOwnAllocator = allocators || deallocators;
  record.forbidsNew = !allowsNew || !allowsDelete;
  record.hidesDelete = hasPlainNew && !allowsDelete;
}

bool Importer::hasMember(clang::CXXRecordDecl& decl, clang::DeclarationName name) {
  clang::LookupResult found(sema_, name, unit_.end(), clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  return sema_.LookupQualifiedName(found, &decl);
}

/// Classes that nothing needs still tell what an object can point at.
void Importer::finishRecords() {
  size_t next = 0;
  while (next < api_.records.size()) layOut(states_.at(&api_.records[next++]));
}

}  // namespace cxxtract
