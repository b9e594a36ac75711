// Chooses arguments for templates over other templates, such as `Vec<S>` or `duration<R, P>`.
#include "extractor/templates/template_importer.h"

namespace cxxtract {
namespace {

using clang::QualType;
using llvm::dyn_cast;

/// The class that a specialisation has as its first argument; or null.
const clang::CXXRecordDecl* subjectOf(const clang::ClassTemplateSpecializationDecl& holder) {
  const clang::TemplateArgument& first = holder.getTemplateArgs()[0];
  const clang::CXXRecordDecl* subject = first.getKind() == clang::TemplateArgument::Type
                                            ? first.getAsType()->getAsCXXRecordDecl()
                                            : nullptr;
  return subject != nullptr ? subject->getDefinition() : nullptr;
}

}  // namespace

/// Time is in the clock's own unit, text is narrow, and a container has its usual allocator.
QualType TemplateImporter::likelyStandardType(const clang::TemplateSpecializationType& wanted) {
  const clang::TemplateDecl& pattern = *wanted.getTemplateName().getAsTemplateDecl();
  const std::string name = speller_.display.qualifiedName(pattern);
  const auto arguments = wanted.template_arguments();
  std::string text;
  if (name == "std::chrono::duration" || name == "std::chrono::time_point") {
    text = "std::chrono::system_clock::" + pattern.getNameAsString();
  } else if (name.starts_with("std::basic_")) {
    text = name + "<char>";
  } else if (name == "std::vector" && !arguments[0].isDependent()) {
    text = name + speller_.code.arguments(arguments.take_front());
  }
  return text.empty() ? QualType() : snippets_.type(snippets_.lex("::" + text));
}

/// For the library's own template, the aliased specialisation with the same arguments as `self`.
QualType TemplateImporter::likelyType(QualType wanted, QualType self) {
  if (wanted->isPointerType()) {
    const QualType pointee = likelyType(wanted->getPointeeType(), self);
    return pointee.isNull() ? pointee : context_.getPointerType(pointee);
  }
  const auto* use = dyn_cast<clang::TemplateSpecializationType>(wanted.getCanonicalType());
  const auto* pattern = llvm::dyn_cast_or_null<clang::ClassTemplateDecl>(
      use != nullptr ? use->getTemplateName().getAsTemplateDecl() : nullptr);
  if (pattern == nullptr) return {};
  if (table_.originOf(*pattern) == Origin::Standard) return likelyStandardType(*use);
  const auto* own = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
      self.isNull() ? nullptr : self->getAsCXXRecordDecl());
  if (own == nullptr) return {};
  for (const clang::ClassTemplateSpecializationDecl* other : pattern->specializations()) {
    const Record* known = table_.findRecord(*other);
    if (known != nullptr && !known->aliases.empty() &&
        llvm::equal(other->getTemplateArgs().asArray(), own->getTemplateArgs().asArray(),
                    [](const auto& a, const auto& b) { return a.structurallyEquals(b); })) {
      return context_.getCanonicalTagType(other);
    }
  }
  return {};
}

bool TemplateImporter::tryLikelyTypes(clang::FunctionTemplateDecl& pattern, const Site& site) {
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  if (function.isOverloadedOperator() || function.hasCXXExplicitFunctionObjectParameter()) {
    return false;
  }
  QualType self;
  if (site.parent != nullptr)
    self = context_.getCanonicalTagType(table_.stateOf(*site.parent).decl);
  std::vector<QualType> arguments;
  bool isOpen = false;
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const QualType type = parameter->getType().getNonReferenceType();
    isOpen = isOpen || type->isDependentType();
    arguments.push_back(type->isDependentType() ? likelyType(type, self) : type);
    if (arguments.back().isNull()) return false;
  }
  return isOpen && deduce(pattern, site, self, arguments) != nullptr;
}

void TemplateImporter::deduceUpcasts() {
  llvm::MapVector<const clang::Decl*, std::vector<const Record*>> byTemplate;
  for (const Record& record : table_.api().records) {
    const RecordState& state = table_.stateOf(record);
    const auto* holder = dyn_cast<clang::ClassTemplateSpecializationDecl>(state.decl);
    if (holder != nullptr && state.hasMembers && record.origin == Origin::Own &&
        !record.smartPointer && subjectOf(*holder) != nullptr) {
      byTemplate[holder->getSpecializedTemplate()->getCanonicalDecl()].push_back(&record);
    }
  }
  for (const auto& [pattern, records] : byTemplate) {
    for (const Record* target : records) {
      for (const Record* source : records)
        deduceUpcast(table_.stateOf(*source), table_.stateOf(*target));
    }
  }
}

void TemplateImporter::deduceUpcast(const RecordState& source, const RecordState& target) {
  const auto& from = llvm::cast<clang::ClassTemplateSpecializationDecl>(*source.decl);
  const auto& to = llvm::cast<clang::ClassTemplateSpecializationDecl>(*target.decl);
  if (!subjectOf(from)->isDerivedFrom(subjectOf(to))) return;
  for (clang::Decl* member : llvm::to_vector(to.decls())) {
    auto* pattern = dyn_cast<clang::FunctionTemplateDecl>(member);
    const auto* constructor =
        llvm::dyn_cast_or_null<clang::CXXConstructorDecl>(member->getAsFunction());
    if (pattern == nullptr || constructor == nullptr || constructor->param_empty() ||
        pattern->getAccess() != clang::AS_public || constructor->getMinRequiredArguments() != 1) {
      continue;
    }
    const QualType taken = constructor->getParamDecl(0)->getType();
    if (taken->isRValueReferenceType() || taken.getNonReferenceType()->isTemplateTypeParmType()) {
      continue;
    }
    const Site site{.decl = pattern, .parent = target.record};
    Function* found = deduce(*pattern, site, context_.getCanonicalTagType(&to),
                             {context_.getCanonicalTagType(&from)});
    if (found != nullptr) found->isTried = false;
  }
}

}  // namespace cxxtract
