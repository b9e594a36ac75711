// Writes the operations of one instruction.
#pragma once

#include <llvm/Support/MathExtras.h>

#include "reader/arm/data_flow.h"
#include "reader/arm/registers.h"

namespace cxxtract::reader::arm {

class Emitter {
 public:
  using Code = Operation::Code;

  Emitter(const KnownNumbers& known, std::vector<Operation>& operations)
      : known_(known), operations_(operations) {}

  Register emit(Code code, Register target = kNoRegister, Register first = kNoRegister,
                Register second = kNoRegister, std::int64_t number = 0) {
    operations_.push_back({code, target, first, second, static_cast<std::int32_t>(number)});
    return target;
  }

  Register copy(Register target, Register source, std::int64_t offset = 0) {
    return emit(Code::Copy, target, source, kNoRegister, offset);
  }

  /// Into every word of a register. Less than a word is a number, and clears the rest.
  void fill(const Operand& output, Register value) {
    if (output.words() == 0) {
      emit(Code::Number, output.id);
    } else {
      copy(output.id, value);
    }
    if (output.isVector) {
      copy(output.id + 1, output.words() == kLanes ? value : kNoRegister);
    }
  }

  /// If it is known, and small enough to be an offset.
  [[nodiscard]] std::optional<std::int64_t> offsetIn(const Operand& operand) const {
    const auto found = known_.find(operand.id);
    return found != known_.end() && llvm::isInt<28>(found->second) &&
                   (operand.words() == 1 || found->second >= 0)
               ? std::optional(found->second)
               : std::nullopt;
  }

 private:
  const KnownNumbers& known_;
  std::vector<Operation>& operations_;
};

/// For an instruction that has a place in memory.
void liftTransfer(const Instruction& instruction, Emitter& emitter);

}  // namespace cxxtract::reader::arm
