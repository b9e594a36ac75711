#include "compiler/gcc_layout.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>

namespace cxxtract {
namespace {

// Clang has neither a flag nor a setter for this. An explicit instantiation may name a private
// member, and this one hands it to a friend.
void clearPod(const clang::CXXRecordDecl& record);

template <auto kDefinitionData>
struct PodAccess {
  friend void clearPod(const clang::CXXRecordDecl& record) {
    (record.*kDefinitionData)().PlainOldData = false;
  }
};

template struct PodAccess<&clang::CXXRecordDecl::data>;

/// It takes away the status of an aggregate, which is what GCC asks.
bool isDisqualifying(const clang::Decl& member, LayoutRule rule) {
  const auto* constructor =
      llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member.getAsFunction());
  return constructor != nullptr && !constructor->isImplicit() &&
         (rule == LayoutRule::Gcc20 || constructor->isExplicit());
}

bool isDisqualifying(const clang::FieldDecl& field, LayoutRule rule) {
  const auto* held = field.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return field.hasAttr<clang::NoUniqueAddressAttr>() ||
         (field.isUnnamedBitField() && field.getAccess() != clang::AS_public) ||
         (held != nullptr && held->hasDefinition() && losesPod(*held->getDefinition(), rule));
}

bool isPacked(const clang::FieldDecl* field) {
  return field->hasAttr<clang::PackedAttr>() || field->getParent()->hasAttr<clang::PackedAttr>();
}

/// Clang does heed `#pragma pack(1)`, which means the same for a struct of plain fields.
void packBitFields(const clang::TagDecl* tag) {
  const auto* record = llvm::dyn_cast<clang::RecordDecl>(tag);
  if (record == nullptr || !alignsPackedBitFields(*record)) {
    return;
  }
  const auto isPlain = [](const clang::FieldDecl* field) {
    const auto* held = field->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return isPacked(field) && !field->hasAttr<clang::AlignedAttr>() &&
           (held == nullptr || (held->hasDefinition() && held->isPOD()));
  };
  const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(record);
  if ((derived == nullptr || (derived->getNumBases() == 0 && !derived->isDynamicClass())) &&
      llvm::all_of(record->fields(), isPlain)) {
    auto* changed = const_cast<clang::RecordDecl*>(record);
    changed->dropAttr<clang::MaxFieldAlignmentAttr>();
    changed->addAttr(
        clang::MaxFieldAlignmentAttr::CreateImplicit(record->getASTContext(), CHAR_BIT));
  }
}

/// A consumer hears of a class only after its inline methods, which may already ask for its size.
class LayoutListener : public clang::ASTConsumer, public clang::ASTMutationListener {
 public:
  LayoutListener(LayoutRule rule, std::function<void(const clang::CXXRecordDecl&)> observer)
      : rule_(rule), observer_(std::move(observer)) {}

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  /// Only now does it have the attributes that follow its closing brace.
  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    if (rule_ != LayoutRule::Clang) {
      packBitFields(tag);
    }
  }

  void CompletedTagDefinition(const clang::TagDecl* tag) override {
    HandleTagDeclDefinition(const_cast<clang::TagDecl*>(tag));
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(tag);
    if (record == nullptr || record->isDependentType() || record->isInvalidDecl()) {
      return;
    }
    if (losesPod(*record, rule_)) {
      clearPod(*record);
    }
    if (rule_ != LayoutRule::Clang) {
      // GCC ignores it, and so passes such an object by address.
      const_cast<clang::CXXRecordDecl*>(record)->dropAttr<clang::TrivialABIAttr>();
    }
    if (observer_) {
      observer_(*record);
    }
  }

 private:
  LayoutRule rule_;
  std::function<void(const clang::CXXRecordDecl&)> observer_;
};

}  // namespace

bool losesPod(const clang::CXXRecordDecl& record, LayoutRule rule) {
  return rule != LayoutRule::Clang && record.isPOD() &&
         llvm::any_of(record.decls(), [&](const clang::Decl* member) {
           const auto* field = llvm::dyn_cast<clang::FieldDecl>(member);
           return field != nullptr ? isDisqualifying(*field, rule) : isDisqualifying(*member, rule);
         });
}

bool alignsPackedBitFields(const clang::RecordDecl& record) {
  const clang::ASTContext& context = record.getASTContext();
  const auto* limit = record.getAttr<clang::MaxFieldAlignmentAttr>();
  return !record.isDependentType() && !record.isInvalidDecl() && record.isMsStruct(context) &&
         (limit == nullptr || limit->getAlignment() > CHAR_BIT) &&
         llvm::any_of(record.fields(), [&](const clang::FieldDecl* field) {
           return field->isBitField() && !field->isInvalidDecl() && isPacked(field) &&
                  context.getTypeSize(field->getType()) > CHAR_BIT;
         });
}

std::unique_ptr<clang::ASTConsumer> layOutBy(
    LayoutRule rule, std::function<void(const clang::CXXRecordDecl&)> observer) {
  return std::make_unique<LayoutListener>(rule, std::move(observer));
}

}  // namespace cxxtract
