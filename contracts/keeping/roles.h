// The parts that the receiver, the arguments and the result play in one call.
#pragma once

#include <string>
#include <vector>

#include "contracts/keeping/background.h"
#include "contracts/keeping/intent.h"
#include "model/call.h"
#include "model/contract.h"

namespace cxxtract {

/// The receiver, an argument or the result.
struct Operand {
  int holder = kReceiver;
  const Type* type = nullptr;
  Sort sort = Sort::Object;
  const Parameter* parameter = nullptr;
  const OperandFacts* code = nullptr;  // null if none of it was read

  [[nodiscard]] bool is(Sort other) const { return sort == other; }
  [[nodiscard]] bool isPointer() const { return type->is(Type::Kind::Pointer); }
  [[nodiscard]] bool isVoidPointer() const {
    return isPointer() && type->inner->is(Type::Kind::Void);
  }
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
  /// What a pointer to its data points at.
  [[nodiscard]] Type pointee() const;
};

class Roles {
 public:
  Roles(const Call& call, const DeclaredContract& declared, const Background& background,
        const CallFacts& facts);

  [[nodiscard]] bool constructs() const { return signature.kind == Signature::Kind::Construct; }

  /// Whether its name says that it stores an argument.
  [[nodiscard]] bool stores() const {
    return intent == Intent::Sets || intent == Intent::Binds || intent == Intent::Adds;
  }

  /// The object that it works on: the receiver, or the handle that a free function takes first.
  [[nodiscard]] const Operand* subject() const;
  /// The same, if the call can change it.
  [[nodiscard]] const Operand* mutableSubject() const;

  /// Whether another parameter gives an argument's length.
  [[nodiscard]] bool isCounted(const Operand& argument) const {
    return declared.isCounted(static_cast<size_t>(argument.holder));
  }

  /// Whether a rule's list of parameters has this one.
  [[nodiscard]] bool isListed(const Operand& operand, const std::vector<std::string>& names) const;
  /// Null for the library.
  [[nodiscard]] const Operand* operandAt(int holder) const;
  [[nodiscard]] bool isProduct(const Operand& operand) const {
    return operand.holder == kResult || operand.bringsObjectBack();
  }
  [[nodiscard]] Evidence codeEvidence() const {
    return code->isFromMachineCode ? Evidence::MachineCode : Evidence::Source;
  }

  /// How a pointer that comes back was allocated, if the call did so and nothing else holds it.
  [[nodiscard]] std::optional<Allocator> freshnessOf(const Operand& product) const;
  /// Whether Java is given a pointer that comes back.
  [[nodiscard]] Claim<bool> isOwned(const Operand& product) const;
  /// Of one in `made`: whether it depends on objects that Java may close.
  [[nodiscard]] bool isBorrowed(const Operand& product) const;
  /// Of one in `made`: whether it has an end of its own, to keep things until.
  [[nodiscard]] bool isNew(const Operand& product) const;

  const Signature& signature;
  const DeclaredContract& declared;
  const Background& background;
  const Rule& rule;
  const HoldingsIndex& holdings;
  const CodeFacts* code;
  Intent intent;
  bool isAllInSight;              // none of its code is compiled away in a library
  std::vector<Operand> operands;  // the receiver first, if there is one
  Operand result;
  std::vector<Operand> made;  // the result, and the out parameters that bring an object back

 private:
  const Call* call_;
  bool hasSubject_ = false;
};

/// Adds a holder if a claim names one. The first claim gives the evidence.
void addHolder(Claim<Holders>& holders, const Claim<int>& holder);

}  // namespace cxxtract
