#include "reader/arm/switches.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace cxxtract::reader::arm {
namespace {

constexpr int kFarthestCheck = 24;

// Conditions, as they are encoded.
constexpr std::int64_t kIfHigher = 8;
constexpr std::int64_t kIfLowerOrSame = 9;

/// Ends with the last instruction that changes the register.
llvm::ArrayRef<Instruction> upToChange(llvm::ArrayRef<Instruction> run, Register id) {
  while (!run.empty() && !run.back().changes(id)) {
    run = run.drop_back();
  }
  return run;
}

/// The only instruction that can run just before this address.
std::optional<Instruction> onlyBefore(Address address, const Branches& branches,
                                      InstructionAt instructionAt) {
  std::optional<Instruction> above = instructionAt(address - kInstructionSize);
  const bool fallsThrough =
      above && !llvm::is_contained({Form::Jump, Form::Return, Form::Stop}, above->form);
  if (branches.count(address) + (fallsThrough ? 1 : 0) != 1) {
    return std::nullopt;
  }
  return fallsThrough ? above : instructionAt(branches.find(address)->second);
}

bool isMove(const Instruction& instruction) {
  return instruction.form == Form::Or && instruction.inputs.size() == 2 &&
         instruction.input(0).id == kNoRegister && instruction.number(0) == 0;
}

}  // namespace

Address Switch::caseAt(const std::uint8_t* entry, Address table) const {
  std::uint64_t bits = 0;
  for (unsigned at = 0; at < entrySize; ++at) {
    bits |= std::uint64_t{entry[at]} << (8 * at);
  }
  const auto distance =
      static_cast<Address>(isSigned ? llvm::SignExtend64(bits, 8 * entrySize) : bits);
  return origin.value_or(table) + (distance << shift);
}

std::optional<Switch> switchOf(llvm::ArrayRef<Instruction> run) {
  run = upToChange(run, run.back().input(0).id);
  if (run.empty() || run.back().form != Form::Add || run.back().inputs.size() != 2) {
    return std::nullopt;
  }
  const Instruction& add = run.back();
  const llvm::ArrayRef<Instruction> loaded = upToChange(run.drop_back(), add.input(1).id);
  const llvm::ArrayRef<Instruction> labelled = upToChange(run.drop_back(), add.input(0).id);
  if (loaded.empty() || loaded.back().form != Form::Load || loaded.back().place.index.size == 0) {
    return std::nullopt;
  }
  Switch found{loaded.back()};
  const llvm::StringRef kind = found.load.name.drop_front(3).drop_back(3);  // of LDR...roX
  if (!llvm::is_contained({"BB", "HH", "W", "SW"}, kind)) {
    return std::nullopt;
  }
  found.entrySize = kind == "BB" ? 1 : kind == "HH" ? 2 : 4;
  const bool isExtended = add.name.ends_with("rx");
  const std::int64_t extension = add.number(0) >> 3;  // uxtb, uxth, uxtw, uxtx, sxtb and so on
  found.isSigned = isExtended ? extension >= 4 : kind == "SW";
  found.shift = isExtended ? add.number(0) & 7 : add.number(0);
  if (found.shift > 2 || (isExtended && 1U << (extension & 3) != found.entrySize)) {
    return std::nullopt;
  }
  if (add.input(0).id == found.load.place.base && labelled.size() < loaded.size()) {
    return found;
  }
  if (labelled.empty() || labelled.back().form != Form::LoadAddress) {
    return std::nullopt;
  }
  found.origin = labelled.back().target;
  return found;
}

Branches branchesOf(Extent function, InstructionAt instructionAt) {
  Branches branches{{function.start, kUnknownAddress}};
  for (Address at = function.start; at < function.end; at += kInstructionSize) {
    const std::optional<Instruction> instruction = instructionAt(at);
    if (instruction && instruction->target && instruction->form >= Form::Jump &&
        instruction->form <= Form::BranchOnBit) {
      branches.emplace(*instruction->target, at);
    }
  }
  return branches;
}

std::optional<size_t> caseCountOf(const Switch& dispatch, const Branches& branches,
                                  InstructionAt instructionAt) {
  Register index = dispatch.load.place.index.id;
  bool isChecked = false;
  Address after = dispatch.load.address;
  for (int steps = 0; steps < kFarthestCheck; ++steps) {
    const std::optional<Instruction> before = onlyBefore(after, branches, instructionAt);
    if (!before) {
      break;
    }
    if (before->form == Form::BranchOnFlags && !isChecked) {
      isChecked = before->number(0) == (before->next() == after ? kIfHigher : kIfLowerOrSame);
    } else if (before->changesFlags && isChecked) {
      const bool comparesIndex = before->form == Form::Subtract && before->inputs.size() == 1 &&
                                 before->input(0).id == index && !before->changes(index);
      return comparesIndex ? std::optional<size_t>((before->number(0) << before->number(1)) + 1)
                           : std::nullopt;
    } else if (before->changes(index)) {
      if (!isMove(*before)) {
        break;
      }
      index = before->input(1).id;
    }
    after = before->address;
  }
  return std::nullopt;
}

}  // namespace cxxtract::reader::arm
