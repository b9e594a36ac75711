#include "compiler/gcc_layout.h"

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

/// A consumer hears of a class only after its inline methods, which may already ask for its size.
class LayoutListener : public clang::ASTConsumer, public clang::ASTMutationListener {
 public:
  LayoutListener(LayoutRule rule, std::function<void(const clang::CXXRecordDecl&)> observer)
      : rule_(rule), observer_(std::move(observer)) {}

  clang::ASTMutationListener* GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const clang::TagDecl* tag) override {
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

std::unique_ptr<clang::ASTConsumer> layOutBy(
    LayoutRule rule, std::function<void(const clang::CXXRecordDecl&)> observer) {
  return std::make_unique<LayoutListener>(rule, std::move(observer));
}

}  // namespace cxxtract
