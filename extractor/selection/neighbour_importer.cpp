#include "extractor/selection/neighbour_importer.h"

#include <clang/Sema/Lookup.h>

#include "extractor/declarations/class_layout.h"
#include "extractor/selection/standard_members.h"
#include "model/java_forms.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;
using llvm::isa;

bool isReserved(const clang::NamedDecl& decl) {
  return decl.getIdentifier() != nullptr && decl.getName().starts_with('_');
}

bool isPublic(const Record& record) {
  return record.access == Access::Public && (record.parent == nullptr || isPublic(*record.parent));
}

/// Those of a standard class's bases, or of another's standard ones, that lend it their members.
bool lendsMembers(const Record& derived, const Base& base) {
  const Record& lender = *base.record;
  if (base.access != Access::Public || lender.origin != Origin::Standard) return false;
  return derived.origin == Origin::Standard ||
         (!lender.isPolymorphic && !hasJavaForm(lender) && !isStandardMachinery(lender) &&
          lender.name != "enable_shared_from_this");
}

size_t countPublicMembers(const clang::RecordDecl& decl) {
  size_t count = llvm::count_if(decl.decls(), [](const clang::Decl* member) {
    return isa<clang::ValueDecl>(member) && member->getAccess() != clang::AS_private &&
           member->getAccess() != clang::AS_protected && !member->isImplicit();
  });
  if (const auto* cxx = dyn_cast<clang::CXXRecordDecl>(&decl)) {
    for (const clang::CXXBaseSpecifier& base : cxx->bases()) {
      if (base.getAccessSpecifier() == clang::AS_public) {
        count += countPublicMembers(*base.getType()->getAsCXXRecordDecl());
      }
    }
  }
  return count;
}

/// A Java subclass needs the virtual methods, and a constructor, whatever their access.
bool isOffered(const clang::NamedDecl& member, Access access, const Record& record) {
  const clang::NamedDecl& target = *member.getUnderlyingDecl();
  if (const auto* function = dyn_cast<clang::CXXMethodDecl>(&target)) {
    if (function->isVirtual()) return true;
    if (function->isDeleted() || function->getDeclName().isAnyOperatorNewOrDelete()) return false;
    if (isa<clang::CXXConstructorDecl>(function) && record.isAbstract) {
      return access != Access::Private;
    }
  }
  if (access != Access::Public) return false;
  if (target.getAsFunction() != nullptr) return !isReserved(target);
  const auto* enumeration = dyn_cast<clang::EnumDecl>(&target);
  return isa<clang::ValueDecl>(target) ||
         (enumeration != nullptr && !enumeration->hasNameForLinkage());
}

const clang::FunctionDecl* operatorCalledBy(const clang::Expr* expression) {
  const auto* call = llvm::dyn_cast_or_null<clang::CXXOperatorCallExpr>(
      expression != nullptr ? expression->IgnoreImplicit() : nullptr);
  return call != nullptr ? call->getDirectCallee() : nullptr;
}

/// By value, by address, or as the first argument of a template such as a smart pointer.
bool gives(const clang::FunctionDecl& function, const clang::RecordDecl& wanted) {
  QualType result = function.getReturnType().getNonReferenceType();
  if (result->isPointerType()) result = result->getPointeeType();
  if (const auto* holder = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
          result->getAsRecordDecl())) {
    const clang::TemplateArgument& first = holder->getTemplateArgs()[0];
    if (first.getKind() == clang::TemplateArgument::Type) result = first.getAsType();
  }
  return clang::declaresSameEntity(result->getAsRecordDecl(), &wanted);
}

}  // namespace

bool NeighbourImporter::canOpen(const Record& record) {
  if (record.origin == Origin::Own || record.skip || !isPublic(record) || hasJavaForm(record) ||
      (record.origin == Origin::Standard && isStandardMachinery(record))) {
    return false;
  }
  RecordState& state = table_.stateOf(record);
  if (!completeClass(unit_, state)) return false;
  layOut(table_, state);
  // Zeroes do not make a FILE.
  state.record->isPlatformHandle =
      isReserved(*state.decl) && table_.own().isPlatform(state.decl->getLocation()) &&
      llvm::any_of(record.storedTypes, [](const Type* type) { return type->isIndirect(); });
  return !record.isPlatformHandle;
}

size_t NeighbourImporter::countMembers(const Record& record) {
  return countPublicMembers(*table_.stateOf(record).decl);
}

std::vector<NeighbourMember> NeighbourImporter::open(const Record& record) {
  RecordState& state = table_.stateOf(record);
  state.record->isNeighbour = state.hasMembers = true;
  // The virtual methods of a base are there already.
  for (const Function* function : record.functions) {
    const_cast<Function*>(function)->isNeighbour = true;
  }
  const Marks before = marks();
  importDeclared(state);
  if (isa<clang::CXXRecordDecl>(state.decl)) {
    importFromStandardBases(state);
    if (record.origin == Origin::Foreign) templates_.specialiseFor(record);
    importFreeOperators(state);
  }
  return addedSince(before);
}

std::vector<NeighbourMember> NeighbourImporter::inherit(const Record& record) {
  const Marks before = marks();
  importFromStandardBases(table_.stateOf(record));
  std::vector<NeighbourMember> members = addedSince(before);
  for (const NeighbourMember& member : members) member.declaration->origin = Origin::Standard;
  return members;
}

std::string NeighbourImporter::headerOf(const Record& record) {
  const clang::RecordDecl* decl = table_.stateOf(record).decl->getDefinition();
  return decl == nullptr || table_.own().isPlatform(decl->getLocation())
             ? ""
             : table_.positionOf(decl->getLocation()).file;
}

/// In its namespace and its file.
std::vector<clang::NamedDecl*> NeighbourImporter::declaredBeside(const Record& record) {
  clang::DeclContext& scope = *table_.stateOf(record).decl->getEnclosingNamespaceContext();
  llvm::SmallVector<clang::DeclContext*> blocks;
  scope.collectAllContexts(blocks);
  std::vector<clang::NamedDecl*> found;
  for (const clang::DeclContext* block : blocks) {
    for (clang::Decl* each : block->decls()) {
      auto* named = dyn_cast<clang::NamedDecl>(each);
      if (named != nullptr && !named->isTemplated() && !named->isOutOfLine() &&
          table_.positionOf(named->getLocation()).file == record.definingHeader) {
        found.push_back(named);
      }
    }
  }
  return found;
}

std::vector<const Record*> NeighbourImporter::derivedBeside(const Record& record) {
  const auto* base = llvm::cast<clang::CXXRecordDecl>(table_.stateOf(record).decl);
  std::vector<const Record*> derived;
  for (clang::NamedDecl* each : declaredBeside(record)) {
    auto* decl = dyn_cast<clang::CXXRecordDecl>(each);
    if (decl != nullptr && decl->isThisDeclarationADefinition() && decl->isDerivedFrom(base) &&
        !decl->isAbstract()) {
      derived.push_back(&table_.recordOf(*decl));
    }
  }
  return derived;
}

std::vector<NeighbourMember> NeighbourImporter::importMakers(const Record& record) {
  const auto isOwn = [&](const clang::NamedDecl* decl) {
    return table_.originOf(*decl) == Origin::Own;
  };
  const Marks before = marks();
  for (clang::NamedDecl* each : declaredBeside(record)) {
    auto* function = dyn_cast<clang::FunctionDecl>(each);
    // An overload could take the Java name, or the calls, of one that is bound anyway.
    if (function == nullptr || function->getIdentifier() == nullptr || isReserved(*function) ||
        !gives(*function, *table_.stateOf(record).decl) ||
        llvm::any_of(function->getDeclContext()->lookup(function->getDeclName()), isOwn)) {
      continue;
    }
    declarations_.functions().import(*function, {.decl = function});
  }
  return addedSince(before);
}

NeighbourImporter::Marks NeighbourImporter::marks() const {
  return {api_.functions.size(), api_.fields.size(), api_.variables.size(), api_.leftovers.size()};
}

std::vector<NeighbourMember> NeighbourImporter::addedSince(const Marks& before) {
  std::vector<NeighbourMember> members;
  for (Function& function : llvm::drop_begin(api_.functions, before.functions)) {
    NeighbourMember& member = members.emplace_back(&function);
    member.isPure = function.isPure;
    // Java gets `lt` and its like, which give a boolean.
    if (function.operatorSymbol != "<=>") member.types.push_back(function.result);
    for (const Parameter& parameter : function.parameters) member.types.push_back(parameter.type);
  }
  for (Field& field : llvm::drop_begin(api_.fields, before.fields)) {
    members.push_back({&field, {field.type}});
  }
  for (Variable& variable : llvm::drop_begin(api_.variables, before.variables)) {
    members.push_back({&variable, {variable.type}});
  }
  for (const NeighbourMember& member : members) member.declaration->isNeighbour = true;
  for (Leftover& leftover : llvm::drop_begin(api_.leftovers, before.leftovers)) {
    leftover.isNeighbour = true;
  }
  return members;
}

void NeighbourImporter::importDeclared(RecordState& state) {
  const Record& record = *state.record;
  if (auto* cxx = dyn_cast<clang::CXXRecordDecl>(state.decl)) {
    unit_.attempt([&] { unit_.sema().ForceDeclarationOfImplicitMembers(cxx); });
  }
  for (clang::Decl* each : llvm::to_vector(state.decl->decls())) {
    auto* member = dyn_cast<clang::NamedDecl>(each);
    const clang::Decl* holder = member != nullptr ? accessHolder(*member) : nullptr;
    if (holder == nullptr || member->getDeclContext() != state.decl) continue;
    const Site site{
        .decl = member, .parent = state.record, .access = accessOf(holder->getAccess())};
    if (record.origin == Origin::Standard) {
      if (site.access == Access::Public) importStandard(*member->getUnderlyingDecl(), site, record);
    } else if (isOffered(*member, site.access, record)) {
      declarations_.importDeclaration(*member, site);
    } else if (const auto* function = dyn_cast<clang::FunctionDecl>(member)) {
      declarations_.functions().reserveOverload(*function, site);
    }
  }
}

void NeighbourImporter::importFromStandardBases(RecordState& state) {
  const Record& record = *state.record;
  for (const Base& base : record.bases) {
    if (!lendsMembers(record, base)) continue;
    importFromStandardBase(state, record.origin == Origin::Standard ? record : *base.record,
                           *base.record);
  }
}

/// `nearest` is the class that the standard names, of which `base` may be a mere part.
void NeighbourImporter::importFromStandardBase(RecordState& state, const Record& nearest,
                                               const Record& base) {
  const auto injected = llvm::find_if(state.decl->decls(), [](const clang::Decl* member) {
    const auto* inner = dyn_cast<clang::CXXRecordDecl>(member);
    return inner != nullptr && inner->isInjectedClassName();
  });
  if (injected == state.decl->decls_end()) return;
  const Site site{.decl = llvm::cast<clang::NamedDecl>(*injected), .parent = state.record};
  for (clang::Decl* each : llvm::to_vector(table_.stateOf(base).decl->decls())) {
    auto* member = dyn_cast<clang::NamedDecl>(each);
    if (member == nullptr || member->getAccess() != clang::AS_public ||
        member->getUnderlyingDecl()->getAsFunction() == nullptr ||
        isa<clang::CXXConstructorDecl>(member->getUnderlyingDecl()->getAsFunction())) {
      continue;
    }
    clang::LookupResult found(unit_.sema(), member->getDeclName(), unit_.end(),
                              clang::Sema::LookupOrdinaryName);
    found.suppressDiagnostics();
    unit_.sema().LookupQualifiedName(found, state.decl);
    if (!found.isAmbiguous() && llvm::is_contained(found, member)) {
      importStandard(*member->getUnderlyingDecl(), site, nearest);
    }
  }
  for (const Base& further : base.bases) {
    if (lendsMembers(base, further)) importFromStandardBase(state, nearest, *further.record);
  }
}

void NeighbourImporter::importStandard(clang::NamedDecl& member, const Site& site,
                                       const Record& standard) {
  if (isReserved(member)) return;
  const clang::FunctionDecl* decl = member.getAsFunction();
  if (decl == nullptr) {
    if (isa<clang::FieldDecl, clang::VarDecl>(member) && site.decl == &member) {
      declarations_.importDeclaration(member, site);
    }
    return;
  }
  if (isRedundantInJava(*decl)) return;
  const size_t before = api_.functions.size();
  if (auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(&member)) {
    templates_.tryLikelyTypes(*pattern, site);
  } else {
    declarations_.functions().import(*member.getAsFunction(), site);
  }
  if (api_.functions.size() > before) makeSafe(api_.functions.back(), *decl, standard);
}

/// Only lookup knows them, since the walk over the headers never met them.
void NeighbourImporter::importFreeOperators(RecordState& state) {
  const QualType self = context_.getCanonicalTagType(state.decl);
  const QualType operand = context_.getLValueReferenceType(self.withConst());
  const auto importCalled = [&](const std::string& text, llvm::ArrayRef<QualType> operands,
                                unsigned position) {
    const clang::FunctionDecl* callee = operatorCalledBy(snippets_.probe(text, operands));
    if (callee == nullptr || callee->isCXXClassMember() ||
        table_.originOf(*callee) == Origin::Own ||
        !clang::ASTContext::hasSameUnqualifiedType(
            callee->getParamDecl(position)->getType().getNonReferenceType(), self)) {
      return;
    }
    declarations_.functions().import(*const_cast<clang::FunctionDecl*>(callee), {.decl = callee});
  };
  for (const char* symbol : {"==", "<", "<=>", "+", "-", "*", "/"}) {
    importCalled(std::string("$0 ") + symbol + " $0", {operand}, 0);
  }
  // A smart pointer would print its address, as Java does anyway.
  const QualType stream = snippets_.type(snippets_.lex("::std::ostream"));
  if (!stream.isNull() && !state.record->smartPointer) {
    importCalled("$0 << $1", {context_.getLValueReferenceType(stream), operand}, 1);
  }
}

}  // namespace cxxtract
