// The walk over a class's members.
#include <clang/AST/DeclFriend.h>

#include "extractor/declarations/class_layout.h"
#include "extractor/declarations/class_protocols.h"
#include "extractor/declarations/declaration_importer.h"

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

bool isVirtualMethod(const clang::Decl& member) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&member);
  return method != nullptr && method->isVirtual() && !llvm::isa<clang::CXXDestructorDecl>(method);
}

}  // namespace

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

bool DeclarationImporter::expand(const Record& needed) {
  RecordState& state = table_.stateOf(needed);
  if (std::exchange(state.isExpanded, true) || needed.skip) return false;
  Record& record = *state.record;
  if (const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(state.decl)) {
    table_.markUsed(*specialisation->getSpecializedTemplate());
  }
  // An iterator and its container may need each other, and then only the container can come first.
  for (const TemplateArgument& argument : record.templateArguments) {
    const bool isClass = argument.type != nullptr && argument.type->is(Type::Kind::Record);
    const Record* inner = isClass ? argument.type->record : nullptr;
    if (record.origin == Origin::Own && inner != nullptr && inner->origin == Origin::Own &&
        !inner->skip) {
      completeClass(unit_, table_.stateOf(*inner));
    }
  }
  if (completeClass(unit_, state)) layOut(table_, state);
  auto* decl = dyn_cast<clang::CXXRecordDecl>(state.decl);
  if (!record.isComplete || record.skip) return false;
  if (decl != nullptr) readProtocols(table_, snippets_, record, *decl);
  if (record.origin != Origin::Own) return false;
  importMembers(state);
  if (decl == nullptr) return false;
  for (const Base& base : record.bases) importVirtualMethods(*base.record);
  return true;
}

void DeclarationImporter::importMembers(RecordState& state) {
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
    if (member->getDeclContext() != decl) site = table_.siteOf(*member);
    if (site.access != Access::Private || isVirtualMethod(*member)) {
      importDeclaration(*member, site);
    } else if (const clang::FunctionDecl* function = dyn_cast<clang::FunctionDecl>(member)) {
      functions_.reserveOverload(*function, site);
    }
  }
}

void DeclarationImporter::importFriend(const clang::FriendDecl& friendship) {
  clang::NamedDecl* decl = friendship.getFriendDecl();
  const clang::FunctionDecl* function = decl != nullptr ? decl->getAsFunction() : nullptr;
  if (function == nullptr || function->isFunctionTemplateSpecialization()) return;
  const bool isTemplate = llvm::isa<clang::FunctionTemplateDecl>(decl);
  if (isHiddenFriend(*function) && (isTemplate || !function->isTemplated())) {
    importDeclaration(*decl, {.decl = decl});
  }
}

/// What a Java subclass of one of the library's classes may have to override.
void DeclarationImporter::importVirtualMethods(const Record& record) {
  RecordState& state = table_.stateOf(record);
  if (record.origin == Origin::Own || std::exchange(state.hasMembers, true)) return;
  layOut(table_, state);
  for (clang::Decl* member : llvm::to_vector(state.decl->getDefinitionOrSelf()->decls())) {
    if (!isVirtualMethod(*member)) continue;
    auto& method = llvm::cast<clang::CXXMethodDecl>(*member);
    functions_.import(method, table_.siteOf(method));
  }
  for (const Base& base : record.bases) importVirtualMethods(*base.record);
}

}  // namespace cxxtract
