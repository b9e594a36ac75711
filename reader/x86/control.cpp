#include "reader/x86/control.h"

#include <llvm/ADT/STLExtras.h>

#include "reader/x86/decoder.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

using Kind = Operand::Kind;

bool isStackPointer(const Operand& operand) {
  return operand.is(Kind::General) && operand.base == kRsp;
}

bool isTopOfStack(const Operand& operand) {
  return operand.is(Kind::Memory) && operand.base == kRsp && operand.number == 0;
}

/// None if `ret` might no longer lead to the caller, as in a switch between coroutines.
std::optional<std::int64_t> pushedBy(const Instruction& instruction) {
  const llvm::ArrayRef<Operand> operands = instruction.operands;
  const Form form = instruction.form;
  if (instruction.stores && llvm::any_of(operands, isTopOfStack)) {
    return std::nullopt;
  }
  if (llvm::any_of(operands.take_front(instruction.outputCount), isStackPointer)) {
    if ((form != Form::Add && form != Form::Subtract) || !operands.back().is(Kind::Immediate)) {
      return std::nullopt;
    }
    return form == Form::Add ? -operands.back().number : operands.back().number;
  }
  if (form == Form::Push || form == Form::Pop) {
    return form == Form::Push ? kWordSize : -kWordSize;
  }
  return llvm::any_of(instruction.hiddenOutputs, isStackPointer) ? std::nullopt
                                                                 : std::optional<std::int64_t>(0);
}

}  // namespace

std::optional<Control> controlOf(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
  const std::optional<Instruction> instruction = decode(bytes, address);
  if (!instruction) {
    return std::nullopt;
  }
  const llvm::ArrayRef<Operand> operands = instruction->operands;
  switch (instruction->form) {
    case Form::Unsupported:
    case Form::Stop:
    case Form::Call:
      return std::nullopt;
    case Form::Return:
      return Control{.end = instruction->next, .runsOn = false};
    case Form::Jump:
    case Form::Branch:
      if (operands.empty() || !operands[0].is(Kind::Immediate)) {
        return std::nullopt;
      }
      return Control{.end = instruction->next,
                     .runsOn = instruction->form == Form::Branch,
                     .target = static_cast<Address>(operands[0].number)};
    default:
      const std::optional<std::int64_t> pushed = pushedBy(*instruction);
      if (!pushed || instruction->mayTakeLong) {
        return std::nullopt;
      }
      return Control{.end = instruction->next, .pushed = *pushed};
  }
}

}  // namespace cxxtract::reader::x86
