// The ties between the receiver, the arguments and the result of one call.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapping/form.h"

namespace cxxtract {

/// A holder is an argument's index, or one of these.
inline constexpr int kReceiver = -1;
inline constexpr int kResult = -2;
inline constexpr int kGlobal = -3;

/// The receiver, an argument or the result.
struct Operand {
  int holder = kReceiver;
  const Type* type = nullptr;
  Crossing::Sort sort = Crossing::Sort::Object;
  const Parameter* parameter = nullptr;
  const SlotFacts* facts = nullptr;

  /// The class that it is or leads to, through the pointer of an out parameter too; or null.
  [[nodiscard]] const Record* record() const;
  /// Whether C++ is given an address that Java has to keep valid.
  [[nodiscard]] bool isAddress() const;
  /// An out parameter through which an object comes back.
  [[nodiscard]] bool bringsObjectBack() const;
};

struct Tie {
  std::set<int> lendsTo;
  std::set<int> keptBy;
  std::set<int> sharedWith;
  bool keepsLatestOnly = false;
  std::optional<int> key;  // the argument for each value of which the latest is kept
  std::string evidence;    // for keptBy
};

/// What a call's names, types and body say of each operand.
class Ties {
 public:
  Ties(Context& context, const Form& form, const StubFacts* facts);

  [[nodiscard]] const std::vector<Operand>& operands() const { return operands_; }
  [[nodiscard]] const Operand& result() const { return result_; }
  [[nodiscard]] Tie tieOf(const Operand& operand) const;

  /// Whether a rule's list of parameters has this one.
  [[nodiscard]] bool isListed(const Operand& operand, const std::vector<std::string>& names) const;
  [[nodiscard]] bool isResultOwned() const;

 private:
  enum class Intent : std::uint8_t { Other, Sets, Adds };

  [[nodiscard]] Intent intent() const;
  [[nodiscard]] const Operand* subject() const;
  [[nodiscard]] int defaultKeeper() const;
  [[nodiscard]] bool isBorrowed(const Operand& made) const;
  [[nodiscard]] bool keepByStatement(const Operand& operand, Tie& tie) const;
  [[nodiscard]] bool keepByBody(const Operand& operand, Tie& tie) const;
  [[nodiscard]] bool subjectMayKeep(const Operand& operand) const;
  [[nodiscard]] bool mayPointAt(const Operand& made, const Operand& operand) const;
  void keepByTypes(const Operand& operand, Tie& tie) const;
  void limitKeeping(const Operand& operand, Tie& tie) const;
  void lend(const Operand& operand, Tie& tie) const;
  void share(const Operand& operand, Tie& tie) const;

  Context* context_;
  const Operation* operation_;
  const Rule* rule_;
  std::vector<Operand> operands_;  // the receiver first, if there is one
  Operand result_;
  std::vector<Operand> made_;  // the result, and the out parameters that bring an object back
  Intent intent_;
};

}  // namespace cxxtract
