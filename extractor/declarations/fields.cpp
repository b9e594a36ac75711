#include "extractor/declarations/fields.h"

#include <clang/AST/CXXInheritance.h>
#include <clang/AST/RecordLayout.h>

#include "extractor/declarations/parameters.h"

namespace cxxtract {

using llvm::dyn_cast;

void importField(DeclarationTable& table, const clang::ValueDecl& member, const Site& site,
                 std::uint64_t baseOffset) {
  if (member.getIdentifier() == nullptr) return;
  const auto* indirect = dyn_cast<clang::IndirectFieldDecl>(&member);
  const clang::FieldDecl& decl =
      indirect != nullptr ? *indirect->getAnonField() : llvm::cast<clang::FieldDecl>(member);
  if (decl.getAccess() == clang::AS_private) return;
  Field& field = table.api().fields.emplace_back();
  table.describe(field, decl, site, decl.getNameAsString());
  field.signature = table.speller().asWritten(decl.getType(), field.qualifiedName);
  field.type = table.typeOf(decl.getType());
  field.typedefName = typedefNameOf(decl.getType());
  field.callbackParameterNames = callbackParameterNames(decl.getTypeSourceInfo());
  field.bitOffset = baseOffset + member.getASTContext().getFieldOffset(&member);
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

void importInheritedField(DeclarationTable& table, const clang::ValueDecl& member,
                          const Site& site) {
  clang::CXXBasePaths paths;
  const auto* derived = llvm::cast<clang::CXXRecordDecl>(site.decl->getDeclContext());
  if (!derived->isDerivedFrom(llvm::cast<clang::CXXRecordDecl>(member.getDeclContext()), paths)) {
    return;
  }
  clang::CharUnits offset;
  for (const clang::CXXBasePathElement& step : paths.front()) {
    if (step.Base->isVirtual()) {
      table.leaveOver(
          member, site, ReportKind::Field,
          {.reason = SkipReason::VirtualBase,
           .detail = "It lies in a virtual base, at no fixed offset. Reach it through that "
                     "base, or through an inline function."});
      return;
    }
    offset += member.getASTContext()
                  .getASTRecordLayout(step.Class)
                  .getBaseClassOffset(step.Base->getType()->getAsCXXRecordDecl());
  }
  importField(table, member, site, member.getASTContext().toBits(offset));
}

}  // namespace cxxtract
