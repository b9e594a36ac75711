// The walk over a class's members, and its fields.
#include <clang/AST/CXXInheritance.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/RecordLayout.h>

#include "extractor/declarations/declaration_importer.h"
#include "extractor/declarations/parameters.h"

namespace cxxtract {
namespace {

using llvm::dyn_cast;

/// A class does not inherit what it could declare for itself, or what it does declare.
bool isInheritable(const clang::ConstructorUsingShadowDecl& shadow) {
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(shadow.getTargetDecl());
  if (constructor == nullptr) return true;
  if (constructor->isCopyOrMoveConstructor() || constructor->param_empty()) return false;
  return llvm::none_of(shadow.getParent()->ctors(), [&](const clang::CXXConstructorDecl* own) {
    return !own->isInheritingConstructor() &&
           llvm::equal(own->parameters(), constructor->parameters(), [](auto* a, auto* b) {
             return clang::ASTContext::hasSameUnqualifiedType(a->getType(), b->getType());
           });
  });
}

/// The declaration whose access counts for a member; null when the member is no API point.
const clang::Decl* accessHolder(const clang::NamedDecl& member) {
  if (const auto* shadow = dyn_cast<clang::ConstructorUsingShadowDecl>(&member)) {
    return isInheritable(*shadow) ? shadow->getTargetDecl() : nullptr;
  }
  if (const auto* shadow = dyn_cast<clang::UsingShadowDecl>(&member)) {
    // `using Base::operator=` is not meant to offer the base's own copying.
    if (shadow->getTargetDecl()->isImplicit() && shadow->getTargetDecl()->getAsFunction()) {
      return nullptr;
    }
  }
  const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&member);
  const auto* record = dyn_cast<clang::CXXRecordDecl>(&member);
  if ((constructor != nullptr && constructor->isInheritingConstructor()) ||
      (record != nullptr && record->isInjectedClassName()) ||
      llvm::isa<clang::ClassTemplateSpecializationDecl>(member)) {
    return nullptr;
  }
  return &member;
}

bool isVirtualMethod(const clang::Decl& member) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&member);
  return method != nullptr && method->isVirtual() && !llvm::isa<clang::CXXDestructorDecl>(method);
}

}  // namespace

void Importer::importMembers(RecordState& state) {
  clang::RecordDecl* decl = state.decl->getDefinition();
  if (decl == nullptr || std::exchange(state.hasMembers, true)) return;
  if (auto* cxx = dyn_cast<clang::CXXRecordDecl>(decl)) {
    unit_.attempt([&] { sema_.ForceDeclarationOfImplicitMembers(cxx); });
  }
  for (clang::Decl* each : llvm::to_vector(decl->decls())) {
    if (const auto* friendship = dyn_cast<clang::FriendDecl>(each)) importFriend(*friendship);
    auto* member = dyn_cast<clang::NamedDecl>(each);
    const clang::Decl* holder = member != nullptr ? accessHolder(*member) : nullptr;
    if (holder == nullptr) continue;
    Site site{.decl = member, .parent = state.record, .access = accessOf(holder->getAccess())};
    // `struct Other* p;` declares Other outside the class, and in C so does a definition.
    if (member->getDeclContext() != decl) site = siteOf(*member);
    if (site.access != Access::Private || isVirtualMethod(*member)) {
      importDeclaration(*member, site);
    } else if (const clang::FunctionDecl* function = dyn_cast<clang::FunctionDecl>(member)) {
      overloads_.insert(overloadKey(*function, site));
    }
  }
}

/// What a Java subclass of one of the library's classes may have to override.
void Importer::importVirtualMethods(const Record& record) {
  RecordState& state = states_.at(&record);
  if (record.origin == Origin::Own || std::exchange(state.hasMembers, true)) return;
  layOut(state);
  for (clang::Decl* member : llvm::to_vector(state.decl->getDefinitionOrSelf()->decls())) {
    if (!isVirtualMethod(*member)) continue;
    auto& method = llvm::cast<clang::CXXMethodDecl>(*member);
    importFunction(method, siteOf(method));
  }
  for (const Base& base : record.bases) importVirtualMethods(*base.record);
}

void Importer::importField(const clang::ValueDecl& member, const Site& site,
                           std::uint64_t baseOffset) {
  if (member.getIdentifier() == nullptr) return;
  const auto* indirect = dyn_cast<clang::IndirectFieldDecl>(&member);
  const clang::FieldDecl& decl =
      indirect != nullptr ? *indirect->getAnonField() : llvm::cast<clang::FieldDecl>(member);
  if (decl.getAccess() == clang::AS_private) return;
  Field& field = api_.fields.emplace_back();
  describe(field, decl, site, decl.getNameAsString());
  field.signature = asWritten(decl.getType(), field.qualifiedName);
  field.type = typeOf(decl.getType());
  field.typedefName = typedefNameOf(decl.getType());
  field.callbackParameterNames = callbackParameterNames(decl);
  field.bitOffset = baseOffset + context_.getFieldOffset(&member);
  if (decl.isBitField()) field.bitWidth = decl.getBitWidthValue();
  field.isMutable = decl.isMutable();
  field.isInAnonymousMember = indirect != nullptr;
  const auto isInUnion = [](const clang::NamedDecl* link) {
    return llvm::cast<clang::FieldDecl>(link)->getParent()->isUnion();
  };
  field.sharesStorage =
      indirect != nullptr ? llvm::any_of(indirect->chain(), isInUnion) : isInUnion(&decl);
  site.parent->fields.push_back(&field);
}

void Importer::importInheritedField(const clang::ValueDecl& member, const Site& site) {
  clang::CXXBasePaths paths;
  const auto* derived = llvm::cast<clang::CXXRecordDecl>(site.decl->getDeclContext());
  if (!derived->isDerivedFrom(llvm::cast<clang::CXXRecordDecl>(member.getDeclContext()), paths)) {
    return;
  }
  clang::CharUnits offset;
  for (const clang::CXXBasePathElement& step : paths.front()) {
    if (step.Base->isVirtual()) {
      leaveOver(member, site, ReportKind::Field,
                {.reason = SkipReason::VirtualBase,
                 .detail = "It lies in a virtual base, at no fixed offset. Reach it through that "
                           "base, or through an inline function."});
      return;
    }
    offset += context_.getASTRecordLayout(step.Class)
                  .getBaseClassOffset(step.Base->getType()->getAsCXXRecordDecl());
  }
  importField(member, site, context_.toBits(offset));
}

}  // namespace cxxtract
