#include "extractor/parse/doubtful_layouts.h"

#include <clang/AST/RecordLayout.h>

#include <algorithm>

#include "compiler/gcc_layout.h"

namespace cxxtract {
namespace {

using clang::CXXRecordDecl;
using llvm::dyn_cast;

/// A base or a field that takes up room. The numbers are bytes.
struct Part {
  std::int64_t offset = 0;
  std::int64_t end = 0;
  std::int64_t alignment = 1;
  const CXXRecordDecl* overlappable = nullptr;  // its class, if the next part may start within it
};

bool isLaidOut(const CXXRecordDecl& record) {
  return record.isCompleteDefinition() && !record.isInvalidDecl() && !record.isDependentType();
}

const CXXRecordDecl* classHeldBy(clang::QualType type) {
  const CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record == nullptr ? nullptr : record->getDefinitionOrSelf();
}

std::vector<Part> partsOf(const CXXRecordDecl& record, bool withVirtualBases) {
  const clang::ASTContext& context = record.getASTContext();
  const clang::ASTRecordLayout& layout = context.getASTRecordLayout(&record);
  std::vector<Part> parts;
  const auto addBase = [&](const clang::CXXBaseSpecifier& specifier) {
    const CXXRecordDecl* base = classHeldBy(specifier.getType());
    const clang::ASTRecordLayout& inner = context.getASTRecordLayout(base);
    const clang::CharUnits offset =
        specifier.isVirtual() ? layout.getVBaseClassOffset(base) : layout.getBaseClassOffset(base);
    // An empty base is elsewhere than at the start only if it found no room there.
    if (base->isEmpty() && offset.isZero()) return;
    parts.push_back({offset.getQuantity(), (offset + inner.getNonVirtualSize()).getQuantity(),
                     inner.getNonVirtualAlignment().getQuantity(), base});
  };
  for (const clang::CXXBaseSpecifier& base : record.bases()) {
    if (!base.isVirtual()) addBase(base);
  }
  if (withVirtualBases) llvm::for_each(record.vbases(), addBase);
  for (const clang::FieldDecl* field : record.fields()) {
    const std::int64_t bit = layout.getFieldOffset(field->getFieldIndex());
    const std::int64_t offset = bit / CHAR_BIT;
    if (field->isBitField()) {
      parts.push_back({offset, (bit + field->getBitWidthValue() + CHAR_BIT - 1) / CHAR_BIT});
    } else if (!field->isZeroSize(context)) {
      const bool overlaps = field->isPotentiallyOverlapping();
      const clang::TypeInfoChars type = overlaps
                                            ? context.getTypeInfoDataSizeInChars(field->getType())
                                            : context.getTypeInfoInChars(field->getType());
      parts.push_back({offset, offset + type.Width.getQuantity(),
                       field->hasAttr<clang::PackedAttr>() ? 1 : type.Align.getQuantity(),
                       overlaps ? classHeldBy(field->getType()) : nullptr});
    }
  }
  std::ranges::sort(parts, {}, [](const Part& part) { return std::pair(part.end, part.offset); });
  return parts;
}

/// Adds what runs when a function is called, as far as the headers have it.
void addCode(const clang::FunctionDecl& function, std::vector<const clang::Stmt*>& pending) {
  const clang::FunctionDecl* definition = function.getDefinition();
  if (const auto* pattern = function.getTemplateInstantiationPattern();
      definition == nullptr && pattern != nullptr) {
    definition = pattern->getDefinition();
  }
  if (definition == nullptr) return;
  pending.push_back(definition->getBody());
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
    for (const clang::CXXCtorInitializer* each : constructor->inits()) {
      pending.push_back(each->getInit());
    }
  }
}

const clang::FunctionDecl* functionNamedBy(const clang::Stmt& code) {
  if (const auto* name = dyn_cast<clang::DeclRefExpr>(&code)) {
    return name->getDecl()->getAsFunction();
  }
  if (const auto* member = dyn_cast<clang::MemberExpr>(&code)) {
    return member->getMemberDecl()->getAsFunction();
  }
  const auto* construction = dyn_cast<clang::CXXConstructExpr>(&code);
  return construction == nullptr ? nullptr : construction->getConstructor();
}

clang::QualType typeIn(const clang::Stmt& code) {
  if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(&code)) {
    return size->getTypeOfArgument();
  }
  if (const auto* offset = dyn_cast<clang::OffsetOfExpr>(&code)) {
    return offset->getTypeSourceInfo()->getType();
  }
  const auto* expression = dyn_cast<clang::Expr>(&code);
  return expression == nullptr ? clang::QualType() : expression->getType();
}

bool differsInBitFields(const CXXRecordDecl& record) {
  return splitsBitFields(record) || alignsPackedBitFields(record);
}

}  // namespace

bool splitsBitFields(const CXXRecordDecl& record) {
  if (!isLaidOut(record) || record.isUnion()) return false;
  const clang::ASTContext& context = record.getASTContext();
  const clang::FieldDecl* previous = nullptr;  // that takes up room
  bool followsEmpty = false;
  for (const clang::FieldDecl* field : record.fields()) {
    if (field->hasAttr<clang::NoUniqueAddressAttr>() && field->isZeroSize(context)) {
      followsEmpty = true;
      continue;
    }
    if (followsEmpty && field->isBitField() && previous != nullptr && previous->isBitField() &&
        (context.getFieldOffset(previous) + previous->getBitWidthValue()) % CHAR_BIT != 0) {
      return true;
    }
    previous = field;
    followsEmpty = false;
  }
  return false;
}

/// How many bytes at its end the other rule would free for what follows.
std::int64_t DoubtfulLayouts::slackOf(const CXXRecordDecl* record) {
  if (record == nullptr || !isLaidOut(*record) || record->isEmpty()) return 0;
  if (const auto known = slacks_.find(record); known != slacks_.end()) return known->second;
  const bool changes = losesPod(*record, other_);
  std::int64_t slack = 0;
  if (changes || !record->isPOD()) {
    if (const std::vector<Part> parts = partsOf(*record, false); !parts.empty()) {
      const auto size = record->getASTContext().getASTRecordLayout(record).getSize().getQuantity();
      slack = (changes ? size - parts.back().end : 0) + slackOf(parts.back().overlappable);
    }
  }
  return slacks_[record] = slack;
}

bool DoubtfulLayouts::wouldMoveMembers(const CXXRecordDecl& record) {
  if (!isLaidOut(record)) return false;
  if (other_ != LayoutRule::Clang && differsInBitFields(record)) return true;
  // The attribute does not apply to a field that is no POD.
  const bool isPacked = record.hasAttr<clang::PackedAttr>();
  if (isPacked && llvm::any_of(record.fields(), [&](const clang::FieldDecl* field) {
        const CXXRecordDecl* held = classHeldBy(field->getType());
        return held != nullptr && isLaidOut(*held) && losesPod(*held, other_) &&
               !record.getASTContext().getTypeAlignInChars(field->getType()).isOne();
      })) {
    return true;
  }
  const auto overlaps = [](const clang::FieldDecl* field) {
    return field->isPotentiallyOverlapping();
  };
  if (record.getNumBases() == 0 && llvm::none_of(record.fields(), overlaps)) return false;
  const bool isTight = isPacked || record.hasAttr<clang::MaxFieldAlignmentAttr>();
  const std::vector<Part> parts = partsOf(record, true);
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const std::int64_t slack = slackOf(part->overlappable);
    if (slack == 0) continue;
    const auto next = part + 1;
    if (isTight ||
        (next != parts.end() &&
         std::cmp_less(llvm::alignTo(part->end - slack, next->alignment), next->offset))) {
      return true;
    }
  }
  return false;
}

bool DoubtfulLayouts::areAnyIn(const TranslationUnit& unit) {
  return llvm::any_of(unit.classes(), [&](const auto* each) {
    return (other_ != unit.layoutRule() || differsInBitFields(*each)) && wouldMoveMembers(*each);
  });
}

const CXXRecordDecl* DoubtfulLayouts::causeIn(const CXXRecordDecl& any) {
  const CXXRecordDecl& record = *any.getDefinitionOrSelf();
  if (const auto [known, isNew] = causes_.try_emplace(&record); !isNew) return known->second;
  const CXXRecordDecl* cause = wouldMoveMembers(record) ? &record : nullptr;
  if (isLaidOut(record)) {
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
      if (cause == nullptr) cause = causeIn(base.getType());
    }
    for (const clang::FieldDecl* field : record.fields()) {
      if (cause == nullptr) cause = causeIn(field->getType());
    }
  }
  const auto* specialisation = dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
  if (cause == nullptr && specialisation != nullptr) {
    cause = causeIn(specialisation->getTemplateArgs().asArray());
  }
  return causes_[&record] = cause;
}

const CXXRecordDecl* DoubtfulLayouts::causeIn(clang::QualType type) {
  const CXXRecordDecl* record = classHeldBy(type);
  return record == nullptr ? nullptr : causeIn(*record);
}

const CXXRecordDecl* DoubtfulLayouts::causeIn(llvm::ArrayRef<clang::TemplateArgument> arguments) {
  const CXXRecordDecl* cause = nullptr;
  for (const clang::TemplateArgument& argument : arguments) {
    if (cause != nullptr) break;
    if (argument.getKind() == clang::TemplateArgument::Type) cause = causeIn(argument.getAsType());
    if (argument.getKind() == clang::TemplateArgument::Pack) {
      cause = causeIn(argument.pack_elements());
    }
  }
  return cause;
}

const CXXRecordDecl* DoubtfulLayouts::causeBehind(clang::QualType type) {
  while (!type.isNull() && (type->isPointerType() || type->isReferenceType())) {
    type = type->getPointeeType();
  }
  return type.isNull() ? nullptr : causeIn(type);
}

const CXXRecordDecl* DoubtfulLayouts::causeInCodeOf(const clang::FunctionDecl& function) {
  llvm::DenseSet<const clang::Decl*> seen{&function};
  std::vector<const clang::Stmt*> pending;
  addCode(function, pending);
  while (!pending.empty()) {
    const clang::Stmt* code = pending.back();
    pending.pop_back();
    if (code == nullptr) continue;
    if (const CXXRecordDecl* cause = causeBehind(typeIn(*code))) return cause;
    const clang::FunctionDecl* callee = functionNamedBy(*code);
    if (callee != nullptr && !harmless_.contains(callee) && seen.insert(callee).second) {
      addCode(*callee, pending);
    }
    llvm::append_range(pending, code->children());
  }
  harmless_.insert(seen.begin(), seen.end());
  return nullptr;
}

}  // namespace cxxtract
