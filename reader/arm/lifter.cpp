#include "reader/arm/lifter.h"

#include "reader/arm/data_flow.h"
#include "reader/arm/registers.h"
#include "reader/arm/switches.h"
#include "reader/machine/machine_lifter.h"

namespace cxxtract::reader::arm {
namespace {

using Code = Operation::Code;

// Conditions, as they are encoded.
constexpr std::int64_t kIfEqual = 0;
constexpr std::int64_t kIfNotEqual = 1;

constexpr size_t kLongestPltEntry = 6;

/// The word that `adrp; ldr; add; br` or `blr` goes through. The `add` gives its address too.
std::optional<Address> slotUsedBy(llvm::ArrayRef<Instruction> run) {
  if (run.size() < 4) {
    return std::nullopt;
  }
  run = run.take_back(4);
  const Register page = run[0].output().id;
  const bool matches =
      run[0].form == Form::Page && run[1].name == "LDRXui" && run[1].place.base == page &&
      run[2].name == "ADDXri" && run[2].input(0).id == page && run[2].output().id == page &&
      run[2].number(0) == run[1].place.offset && run[3].input(0).id == run[1].output().id;
  return matches ? std::optional<Address>(*run[0].target + run[1].place.offset) : std::nullopt;
}

class ArmLifter : public MachineLifter {
 public:
  ArmLifter(Image& image, const Convention& convention)
      : MachineLifter(image, convention,
                      {kRegisterCount, kTemporaryCount, convention.argumentRegisters, kStack}) {}

  // Any byte after the table would pass for a case, so the code must show where it ends.
  std::vector<Address> casesOf(Address table, Address jump) override {
    const auto dispatch = switches_.find(jump);
    const std::optional<Extent> function = image().unwinding->functionAt(jump);
    const Segment* segment = image().segmentAt(table);
    if (dispatch == switches_.end() || !function ||
        function->end - function->start > kLongestFunction || segment == nullptr ||
        !segment->isConstant) {
      return {};
    }
    const Switch& form = dispatch->second;
    const auto at = [&](Address address) { return instructionAt(address); };
    const auto [branches, isNew] = branches_.try_emplace(function->start);
    if (isNew) {
      branches->second = branchesOf(*function, at);
    }
    const std::optional<size_t> count = caseCountOf(form, branches->second, at);
    const llvm::ArrayRef<std::uint8_t> bytes = image().bytesAt(table);
    if (!count || *count > kMostCases || *count * form.entrySize > bytes.size()) {
      return {};
    }
    std::vector<Address> cases;
    for (size_t index = 0; index < *count; ++index) {
      cases.push_back(form.caseAt(&bytes[index * form.entrySize], table));
    }
    std::erase(cases, function->end);  // a case that cannot happen
    return cases;
  }

 private:
  [[nodiscard]] std::optional<Instruction> instructionAt(Address address) const {
    std::optional<Instruction> instruction =
        address % kInstructionSize == 0 ? decode(codeAt(address), address) : std::nullopt;
    if (const auto reference = image().references.find(address);
        instruction && reference != image().references.end()) {
      instruction->target = reference->second;
    }
    return instruction;
  }

  std::optional<Address> findSlot(Address function) override {
    std::vector<Instruction> run;
    for (size_t index = 0; index < kLongestPltEntry && image().isShared; ++index) {
      const std::optional<Instruction> next = instructionAt(function + (index * kInstructionSize));
      if (!next) {
        break;
      }
      if (next->form != Form::Nothing) {
        run.push_back(*next);
      }
      if (run.size() == 4) {
        // A function of the library may do the same, but not with a register that is the linker's.
        const bool isPlt = next->form == Form::Jump && run[0].output().id == 16;
        return isPlt ? slotUsedBy(run) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  void startBlock() override {
    run_.clear();
    starts_.clear();
    known_.clear();
  }

  Step liftAt(Address address, Block& block) override {
    const std::optional<Instruction> decoded = instructionAt(address);
    if (!decoded) {
      return giveUp(block);
    }
    const Instruction& instruction = run_.emplace_back(*decoded);
    starts_[address] = block.operations.size();
    switch (instruction.form) {
      case Form::Unsupported:
        return giveUp(block);
      case Form::Nothing:
        return {Flow::NextInFunction, instruction.next()};
      case Form::Stop:
        return {};
      case Form::Return:
        return instruction.inputs.empty() || instruction.input(0).id == kLink ? leave(block)
                                                                              : giveUp(block);
      case Form::Call:
        return liftCall(instruction, block);
      case Form::Jump:
        return liftJump(instruction, block);
      case Form::BranchOnFlags:
      case Form::BranchOnZero:
      case Form::BranchOnBit:
        return liftBranch(instruction, block);
      default:
        liftDataFlow(instruction, known_, block.operations);
        return {Flow::Next, instruction.next()};
    }
  }

  /// Such a call gives the offset of a thread's variable, and changes no other register.
  [[nodiscard]] bool callsDescriptor(const Instruction& call) const {
    if (!image().isShared) {
      return image().references.contains(call.address);
    }
    const std::optional<Address> slot = slotUsedBy(run_);
    const Segment* segment = slot ? image().segmentAt(*slot) : nullptr;
    return segment != nullptr && segment->isConstant && image().pointerAt(*slot) == kUnknownAddress;
  }

  Step liftCall(const Instruction& call, Block& block) {
    known_.clear();
    const Extent extent{call.address, call.next()};
    if (call.inputs.empty()) {
      return callDirectly(call.target.value_or(kUnknownAddress), extent, block);
    }
    if (callsDescriptor(call)) {
      block.operations.push_back({Code::Number, 0});
      block.operations.push_back({Code::Number, kFlags});
      return {Flow::Next, call.next()};
    }
    return callThrough(call.input(0).id, extent, block);
  }

  Step liftJump(const Instruction& jump, Block& block) {
    if (jump.inputs.empty()) {
      branch(jump.target.value_or(kUnknownAddress), block);
      return {};
    }
    const std::optional<Switch> dispatch = switchOf(run_);
    if (!dispatch) {
      return jumpThrough(jump.input(0).id, jump.address, block);
    }
    switches_.insert_or_assign(jump.address, *dispatch);
    block.operations.insert(block.operations.begin() + starts_.at(dispatch->load.address),
                            {Code::TableEntry, kCase, dispatch->load.place.base});
    return jumpThrough(kCase, jump.address, block);
  }

  static Step liftBranch(const Instruction& jump, Block& block) {
    const Address target = jump.target.value_or(kUnknownAddress);
    const std::int64_t number = jump.number(0);
    if (jump.form != Form::BranchOnFlags) {
      const bool testsBit = jump.form == Form::BranchOnBit;
      // Only small constants are followed, and they have none of the higher bits.
      block.operations.push_back({testsBit ? Code::HasBits : Code::Differs, kFirst,
                                  jump.input(0).id, kNoRegister,
                                  testsBit && number < 8 ? 1 << number : 0});
      branch(target, block, jump.name.contains("NZ") ? Code::BranchIf : Code::BranchUnless, kFirst);
    } else if (number == kIfEqual || number == kIfNotEqual) {
      branch(target, block, number == kIfEqual ? Code::BranchUnless : Code::BranchIf, kFlags);
    } else {
      branch(target, block);
    }
    return {Flow::NextBlock, jump.next()};
  }

  // Of the block so far.
  std::vector<Instruction> run_;
  std::map<Address, std::ptrdiff_t> starts_;  // of each instruction's operations
  KnownNumbers known_;

  std::map<Address, Switch> switches_;    // by their jumps
  std::map<Address, Branches> branches_;  // by function
};

}  // namespace

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention) {
  return std::make_unique<ArmLifter>(image, convention);
}

}  // namespace cxxtract::reader::arm
