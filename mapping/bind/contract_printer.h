// Puts a contract into annotations, and into sentences for the Javadoc and the report.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "mapping/forms/form.h"
#include "mapping/forms/member_scope.h"
#include "model/contract.h"
#include "model/report.h"

namespace cxxtract {

class ContractPrinter {
 public:
  /// The method must have its parameters already.
  ContractPrinter(PlanBuilder& builder, const Form& form, Contract contract,
                  const MemberScope& owner, JavaMethod& method);

  /// Who keeps, lends, shares, owns, adopts and destroys.
  void printLifetimes();

  /// What is checked at each call: null, lengths and indexes.
  void printChecks();

  /// Adds all that was printed to the Javadoc.
  void printNotes();

  /// Sets the entry's sentences and claims.
  void printInto(ReportEntry& entry) const;

 private:
  [[nodiscard]] std::optional<size_t> argumentAt(size_t parameter) const;
  /// A parameter as its place among Java's; any other operand as itself.
  [[nodiscard]] int positionOf(int operand) const;
  [[nodiscard]] Holders positionsOf(const Holders& holders) const;
  [[nodiscard]] std::string nameOf(int operand) const;
  [[nodiscard]] std::string namesOf(const Holders& holders) const;
  Annotations& annotationsAt(int operand);
  void add(int operand, Annotation annotation, const std::string& sentence);

  [[nodiscard]] std::string judgingBy(Evidence evidence) const;
  /// The same, but empty for what the user or the header has stated.
  [[nodiscard]] std::string unlessStated(Evidence evidence) const;

  void printTies(int operand);
  void printKeep(int operand);
  void printHandover(int operand);
  void printOwnership(int operand);
  void printNullability(int operand);
  void printLength(const LengthLink& link);
  void printIndexBound(int operand);
  void printExtent(int operand);
  /// Java's names for the members of an extent; nothing if one is not bound.
  [[nodiscard]] std::optional<std::vector<std::string>> gettersOf(
      const Claim<Extent>& extent) const;
  /// For the operands that have an address, unless the tool wrote the code itself.
  [[nodiscard]] std::map<int, Claim<Fate>> fates() const;

  PlanBuilder* builder_;
  const Form* form_;
  const MemberScope* owner_;
  Contract contract_;
  JavaMethod* method_;
  std::vector<int> parameters_;  // those that Java passes
  std::vector<std::string> sentences_;
  std::vector<std::string> bounds_;  // sentences for the Javadoc alone
};

}  // namespace cxxtract
