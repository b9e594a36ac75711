// The parts that the receiver, the arguments and the result play in one call.
#pragma once

#include <string>
#include <vector>

#include "mapping/forms/plan_builder.h"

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

  [[nodiscard]] bool is(Crossing::Sort other) const { return sort == other; }
  [[nodiscard]] bool isPointer() const { return type->is(Type::Kind::Pointer); }
  [[nodiscard]] bool isMutableAddress() const {
    return type->isIndirect() && !type->inner->isConst;
  }
  /// The class that it is or leads to, through an out parameter or a smart pointer too; or null.
  [[nodiscard]] const Record* record() const;
  /// The smart pointer that Java sees as its object; or null.
  [[nodiscard]] const SmartPointer* smartPointer() const;
  /// Whether C++ is given an address that Java has to keep valid.
  [[nodiscard]] bool isAddress() const;
  /// An out parameter through which an object comes back.
  [[nodiscard]] bool bringsObjectBack() const;
};

/// What a function's name says that it does with its arguments.
enum class Intent : std::uint8_t {
  Other,
  Sets,   // `set`, `reset`: the new value replaces the old
  Binds,  // `bind`, `install`, `use`: either of the others
  Adds,
  Opens,  // `begin`, `open`: what it is given may be needed until a matching call
  Drops,  // `remove`, `destroy`, and `find` too: nothing is stored
};

class Call {
 public:
  /// `facts` are those of the form's stub, or null.
  Call(PlanBuilder& builder, const Form& form, const StubFacts* facts);

  [[nodiscard]] bool constructs() const { return operation.kind == Operation::Kind::Construct; }

  /// Whether its name says that it stores an argument.
  [[nodiscard]] bool stores() const {
    return intent == Intent::Sets || intent == Intent::Binds || intent == Intent::Adds;
  }

  /// The object that it works on: the receiver, or the handle that a free function takes first.
  [[nodiscard]] const Operand* subject() const;
  /// The same, if the call can change it.
  [[nodiscard]] const Operand* mutableSubject() const;

  /// Which of the operation's parameters an argument is.
  [[nodiscard]] size_t indexOf(const Operand& argument) const {
    return form.arguments[static_cast<size_t>(argument.holder)].index;
  }
  /// Whether another parameter gives an argument's length.
  [[nodiscard]] bool isCounted(const Operand& argument) const {
    return form.lengths.counts(indexOf(argument));
  }

  /// Whether a rule's list of parameters has this one.
  [[nodiscard]] bool isListed(const Operand& operand, const std::vector<std::string>& names) const;
  /// Whether a rule or an attribute gives Java the pointers that come back.
  [[nodiscard]] bool ownsResult() const;
  /// Of one in `made`: whether it depends on objects that Java may close.
  [[nodiscard]] bool isBorrowed(const Operand& product) const;
  /// Of one in `made`: whether it has an end of its own, to keep things until.
  [[nodiscard]] bool isNew(const Operand& product) const;

  PlanBuilder& builder;
  const Form& form;
  const Operation& operation;
  const Rule& rule;
  Intent intent;
  bool isAllInSight;              // none of its code is compiled away in a library
  std::vector<Operand> operands;  // the receiver first, if there is one
  Operand result;
  std::vector<Operand> made;  // the result, and the out parameters that bring an object back

 private:
  bool hasSubject_ = false;
};

}  // namespace cxxtract
