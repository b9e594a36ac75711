// Gathers what became of each declaration.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "model/api.h"
#include "model/java.h"
#include "model/report.h"

namespace cxxtract {

class Reporter {
 public:
  /// The declaration's entry, made on first use.
  ReportEntry& entryOf(const Declaration& declaration, ReportKind kind);

  /// An entry for a part of a declaration, such as a class's destructor.
  ReportEntry& partOf(const Declaration& declaration, ReportKind kind, std::string cpp);

  /// An entry is bound once it has a Java form; until then, the first reason stands.
  static void skip(ReportEntry& entry, const Skip& reason);
  static void bind(ReportEntry& entry, const std::string& java);

  /// Adds the sentences and claims of one more form. Of two claims, that which says more stands.
  static void addContract(ReportEntry& entry, const ReportEntry& form);

  /// Some use of a declaration, such as assigning to a field, is not bound. That gets an entry only
  /// if the declaration itself is.
  void skipPart(const Declaration& declaration, const std::string& part, const Skip& reason);

  /// Takes out the guesses that are not bound. A template's own entry stands for them, unless one
  /// of its guesses is bound.
  void foldGuesses(const Api& api);

  /// For a class's Javadoc: each member that is skipped.
  [[nodiscard]] std::vector<JavaDoc::SkippedMember> skippedIn(const Record& record) const;

  [[nodiscard]] const std::deque<ReportEntry>& entries() const { return entries_; }

  /// In the order of the headers.
  std::vector<ReportEntry> take();

 private:
  std::deque<ReportEntry> entries_;
  std::unordered_map<const Declaration*, ReportEntry*> byDeclaration_;
  std::unordered_map<const Declaration*, std::pair<std::string, Skip>> skippedParts_;
  std::unordered_map<const Record*, std::vector<const ReportEntry*>> byParent_;
};

ReportKind kindOf(const Function& function);
ReportKind kindOf(const Record& record);
ReportKind kindOf(const Variable& variable);

}  // namespace cxxtract
