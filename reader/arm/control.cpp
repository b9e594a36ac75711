#include "reader/arm/control.h"

#include <llvm/Support/Endian.h>

#include "reader/arm/decoder.h"
#include "reader/arm/registers.h"

namespace cxxtract::reader::arm {
namespace {

/// `wfe` and `wfi`, and their forms with a time limit in a register.
bool waits(std::uint32_t word) {
  return word == 0xD503205F || word == 0xD503207F || (word & ~0x3FU) == 0xD5031000;
}

}  // namespace

std::optional<Control> controlOf(llvm::ArrayRef<std::uint8_t> bytes, Address address) {
  const std::optional<Instruction> instruction = decode(bytes, address);
  // A call changes the link register, and so does a switch between coroutines.
  if (!instruction || instruction->changes(kLink) ||
      waits(llvm::support::endian::read32le(bytes.data()))) {
    return std::nullopt;
  }
  switch (instruction->form) {
    case Form::Stop:
      return std::nullopt;
    case Form::Return:
      if (!instruction->inputs.empty() && instruction->input(0).id != kLink) {
        return std::nullopt;
      }
      return Control{.end = instruction->next(), .runsOn = false};
    case Form::Jump:
    case Form::BranchOnFlags:
    case Form::BranchOnZero:
    case Form::BranchOnBit:
      if (!instruction->target) {
        return std::nullopt;
      }
      return Control{.end = instruction->next(),
                     .runsOn = instruction->form != Form::Jump,
                     .target = instruction->target};
    default:
      return Control{.end = instruction->next()};
  }
}

}  // namespace cxxtract::reader::arm
