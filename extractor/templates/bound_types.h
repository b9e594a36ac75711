// The types that the binding has, from which template arguments are chosen.
#pragma once

#include <functional>
#include <vector>

#include "extractor/declarations/declaration_table.h"
#include "extractor/templates/template_needs.h"

namespace cxxtract {

/// One for each of a template's parameters; null where none is chosen.
using Arguments = std::vector<clang::TemplateArgument>;

/// As they are written after a template's name. Nothing if one is missing that has no plain
/// default, and comes before one that is chosen.
std::optional<clang::TemplateArgumentListInfo> writtenOut(TranslationUnit& unit,
                                                          const clang::TemplateDecl& pattern,
                                                          const Arguments& arguments);

/// The class template that a parameter or a base is a dependent specialisation of; or null.
const clang::ClassTemplateDecl* templateTakenBy(clang::QualType type);

class BoundTypes {
 public:
  struct Candidate {
    const Declaration* declaration = nullptr;
    const Record* record = nullptr;  // the same, unless it is an enum
    clang::QualType type;
  };

  /// Takes stock of what is bound so far.
  BoundTypes(DeclarationTable& table, std::function<bool(const Declaration&)> isBound);

  /// The library's public classes and enums, those nearest to a template first.
  [[nodiscard]] std::vector<Candidate> nearestTo(const clang::NamedDecl& pattern,
                                                 const Record* owner) const;
  /// The standard classes that the library's plain functions take.
  [[nodiscard]] const std::vector<Candidate>& standard() const { return standard_; }
  [[nodiscard]] size_t count() const { return own_.size(); }

  [[nodiscard]] bool hasAll(clang::QualType type, const MemberNames& members) const;

  /// The arguments with which `shape`, such as `const Vec<N, T>&`, is each bound specialisation.
  /// The owner comes first, and then those with the shortest aliases.
  [[nodiscard]] std::vector<Arguments> matches(clang::QualType shape,
                                               const clang::TemplateDecl& pattern,
                                               const Record* owner) const;

  /// A class that the type mentions and Java would lack: a local one, or a specialisation of the
  /// library's that is not bound. Null if there is none.
  [[nodiscard]] const clang::CXXRecordDecl* missingIn(clang::QualType type) const;

 private:
  void addOwn(const Record& record);
  void addStandard(const Function& function);
  [[nodiscard]] Candidate candidateFor(const Record& record) const;

  DeclarationTable& table_;
  std::function<bool(const Declaration&)> isBound_;
  std::vector<Candidate> own_;
  std::vector<Candidate> standard_;
  llvm::DenseMap<const clang::Decl*, std::vector<Candidate>> specialisations_;
};

}  // namespace cxxtract
