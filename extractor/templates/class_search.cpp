#include "extractor/templates/class_search.h"

namespace cxxtract {
namespace {

using clang::CXXRecordDecl;
using clang::QualType;

constexpr size_t kMostProven = 8;
constexpr size_t kMostLikely = 4;
constexpr size_t kMostFailures = 8;

/// Null unless the class can be defined.
CXXRecordDecl* completed(TranslationUnit& unit, QualType type) {
  if (type.isNull() || !type->isRecordType()) return nullptr;
  bool isComplete = false;
  const auto error =
      unit.attempt([&] { isComplete = unit.sema().isCompleteType(unit.end(), type); });
  CXXRecordDecl* decl = type->getAsCXXRecordDecl();
  return isComplete && !error && !decl->isInvalidDecl() ? decl : nullptr;
}

/// Null if the arguments are too few, or a constraint refuses them.
QualType specialise(TranslationUnit& unit, clang::ClassTemplateDecl& pattern,
                    const Arguments& arguments) {
  auto list = writtenOut(unit, pattern, arguments);
  if (!list) return {};
  QualType type;
  const auto error = unit.attempt([&] {
    type = unit.sema().CheckTemplateIdType(clang::ElaboratedTypeKeyword::None,
                                           clang::TemplateName(&pattern), unit.end(), *list,
                                           nullptr, /*ForNestedNameSpecifier=*/false);
  });
  return error ? QualType() : type;
}

/// As opposed to a trait or a tag, of which a program has no objects.
bool hasMethods(const CXXRecordDecl& definition) {
  return llvm::any_of(definition.methods(), [](const clang::CXXMethodDecl* method) {
    return method->getAccess() == clang::AS_public && !method->isStatic() &&
           !method->isImplicit() && !method->isDeleted();
  });
}

/// `Index<T>` derives from, or is made from, a `Space<T>`, and `Space<float>` is bound.
std::vector<Arguments> fromShapes(const SearchTools& tools, clang::ClassTemplateDecl& pattern) {
  const CXXRecordDecl& definition = *pattern.getTemplatedDecl();
  std::vector<QualType> shapes;
  for (const clang::CXXConstructorDecl* constructor : definition.ctors()) {
    if (constructor->getAccess() != clang::AS_public) continue;
    for (const auto* parameter : constructor->parameters()) shapes.push_back(parameter->getType());
  }
  for (const clang::CXXBaseSpecifier& base : definition.bases()) shapes.push_back(base.getType());
  std::vector<Arguments> found;
  for (const QualType shape : shapes) {
    const clang::ClassTemplateDecl* taken = templateTakenBy(shape);
    if (taken != nullptr && tools.table.originOf(*taken) == Origin::Own) {
      append(found, tools.bound.matches(shape, pattern, nullptr));
    }
  }
  return found;
}

/// The types for its first parameter that have the members that it uses, or meet its constraint.
std::vector<Arguments> fromNeeds(const SearchTools& tools, clang::ClassTemplateDecl& pattern) {
  TranslationUnit& unit = tools.table.unit();
  const clang::TemplateParameterList& parameters = *pattern.getTemplateParameters();
  if (!llvm::isa<clang::TemplateTypeParmDecl>(parameters.getParam(0)) ||
      parameters.getMinRequiredArguments() != 1) {
    return {};
  }
  const MemberNames members = needsOf(pattern).members[0];
  if (members.empty() && (!pattern.hasAssociatedConstraints() ||
                          !specialise(unit, pattern, {tools.standIns.blank()}).isNull())) {
    return {};
  }
  std::vector<QualType> types;
  if (members.empty()) {
    types = tools.templates.basicTypes();
    std::erase(types, unit.context().BoolTy);
    types.push_back(unit.context().FloatTy);
  }
  for (const BoundTypes::Candidate& each : tools.bound.nearestTo(pattern, nullptr)) {
    if (tools.bound.hasAll(each.type, members)) types.push_back(each.type);
  }
  std::vector<Arguments> found;
  found.reserve(types.size());
  for (const QualType type : types) found.push_back({type});
  return found;
}

}  // namespace

std::vector<CXXRecordDecl*> provenSpecialisations(const SearchTools& tools,
                                                  clang::ClassTemplateDecl& pattern) {
  llvm::SetVector<CXXRecordDecl*, std::vector<CXXRecordDecl*>> found;
  const auto isSpecialised = [](const clang::CXXMethodDecl* method) {
    return method->getMostRecentDecl()->getTemplateSpecializationKind() ==
           clang::TSK_ExplicitSpecialization;
  };
  for (clang::ClassTemplateSpecializationDecl* each : pattern.specializations()) {
    if (each->hasDefinition() && llvm::any_of(each->methods(), isSpecialised)) found.insert(each);
  }
  // A library exports whatever it happens to use. That says little of a template that is in use
  // already, unless the library's code is the only code that it has.
  const auto isOnlyDeclared = [](const clang::CXXMethodDecl* method) {
    return method->getAccess() == clang::AS_public && !method->isDefined() &&
           !method->isPureVirtual() && !method->isImplicit();
  };
  if (!tools.table.isUsed(pattern) ||
      llvm::any_of(pattern.getTemplatedDecl()->methods(), isOnlyDeclared)) {
    for (const std::string& name : tools.exports.of(pattern)) {
      if (found.size() >= kMostProven) break;
      const QualType type = tools.snippets.type(tools.snippets.lex(name));
      if (CXXRecordDecl* decl = completed(tools.table.unit(), type)) found.insert(decl);
    }
  }
  return found.takeVector();
}

std::vector<CXXRecordDecl*> likelySpecialisations(const SearchTools& tools,
                                                  clang::ClassTemplateDecl& pattern) {
  if (!hasMethods(*pattern.getTemplatedDecl())) return {};
  TranslationUnit& unit = tools.table.unit();
  llvm::SetVector<CXXRecordDecl*, std::vector<CXXRecordDecl*>> found;
  size_t failures = 0;
  for (const auto source : {fromShapes, fromNeeds}) {
    for (const Arguments& arguments : source(tools, pattern)) {
      if (found.size() == kMostLikely || failures == kMostFailures) break;
      const QualType type = specialise(unit, pattern, arguments);
      if (type.isNull()) continue;
      CXXRecordDecl* decl = completed(unit, type);
      if (decl == nullptr) {
        ++failures;
      } else if (!decl->isAbstract()) {
        found.insert(decl);
      }
    }
    if (!found.empty()) break;
  }
  return found.takeVector();
}

}  // namespace cxxtract
