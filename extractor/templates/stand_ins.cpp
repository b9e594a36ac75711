#include "extractor/templates/stand_ins.h"

#include <fmt/format.h>

namespace cxxtract {
namespace {

using clang::QualType;

// No macro of the headers has these names.
constexpr const char* kSpy = R"(
template <int> struct cxxtract_answer {
  template <class cxxtract_T> operator cxxtract_T() const;
};
template <int cxxtract_N> struct cxxtract_spy {
  template <class... cxxtract_A> cxxtract_answer<cxxtract_N> operator()(cxxtract_A&&...) const;
};
)";

/// Those of the class's only member template.
std::vector<clang::FunctionDecl*> specialisationsIn(QualType type) {
  for (clang::Decl* member : type->getAsCXXRecordDecl()->getDefinitionOrSelf()->decls()) {
    if (auto* pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(member)) {
      return {pattern->spec_begin(), pattern->spec_end()};
    }
  }
  return {};
}

QualType wantedFrom(QualType answer) {
  llvm::SmallDenseSet<QualType> wanted;
  for (const clang::FunctionDecl* conversion : specialisationsIn(answer)) {
    const QualType type = conversion->getReturnType()->getCanonicalTypeUnqualified();
    if (type != answer) wanted.insert(type);
  }
  return wanted.size() == 1 ? *wanted.begin() : QualType();
}

/// What a lambda would declare for an argument of this reference type.
QualType parameterFor(clang::ASTContext& context, QualType argument, bool isStated) {
  const QualType value = argument.getNonReferenceType().getCanonicalType();
  if (argument->isRValueReferenceType() || value->isArrayType() || value->isFunctionType()) {
    return context.getSignatureParameterType(value).getCanonicalType();
  }
  const clang::CXXRecordDecl* record = value->getAsCXXRecordDecl();
  const bool isWritten = isStated && !value.isConstQualified();
  if (record == nullptr && !isWritten) return value.getUnqualifiedType();
  const bool isText = record != nullptr && record->isInStdNamespace() &&
                      record->getName().starts_with("basic_string");
  return context.getLValueReferenceType(isText && !isWritten ? value.withConst() : value);
}

}  // namespace

StandIns::StandIns(TranslationUnit& unit, Snippets& snippets) : unit_(unit), snippets_(snippets) {
  unit.append("struct cxxtract_blank {};\n");
  blank_ = snippets.type(snippets.lex("::cxxtract_blank"));
  if (unit.context().getLangOpts().CPlusPlus11) unit.append(kSpy);
}

QualType StandIns::newSpy() {
  return snippets_.type(snippets_.lex(fmt::format("::cxxtract_spy<{}>", spies_++)));
}

std::vector<StandIns::Call> StandIns::callsTo(QualType spy, bool isStated) {
  std::vector<Call> calls;
  for (const clang::FunctionDecl* use : specialisationsIn(spy)) {
    Call call{.result = wantedFrom(use->getReturnType().getCanonicalType())};
    for (const clang::ParmVarDecl* parameter : use->parameters()) {
      call.parameters.push_back(parameterFor(unit_.context(), parameter->getType(), isStated));
    }
    const auto isAlike = [&](const Call& known) {
      return llvm::equal(known.parameters, call.parameters, [](QualType a, QualType b) {
        return clang::ASTContext::hasSameUnqualifiedType(a.getNonReferenceType(),
                                                         b.getNonReferenceType());
      });
    };
    if (llvm::none_of(calls, isAlike)) calls.push_back(std::move(call));
  }
  return calls;
}

QualType StandIns::functionOf(QualType result, const std::vector<QualType>& parameters) {
  if (!std::exchange(hasFunctional_, true)) unit_.append("#include <functional>\n");
  const QualType signature = unit_.context().getFunctionType(result, parameters, {});
  const clang::Expr* made = snippets_.probe("::std::function<$T0>()", {signature});
  return made != nullptr ? made->getType().getCanonicalType() : QualType();
}

}  // namespace cxxtract
