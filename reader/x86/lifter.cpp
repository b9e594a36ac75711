#include "reader/x86/lifter.h"

#include <llvm/Support/Endian.h>

#include <algorithm>
#include <set>

#include "reader/x86/data_flow.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

using Code = Operation::Code;

constexpr size_t kLongestBlock = 4096;
constexpr Address kLongestFunction = 1 << 20;
constexpr size_t kMostCases = 4096;

// Conditions, as they are encoded.
constexpr std::int64_t kIfEqual = 4;
constexpr std::int64_t kIfNotEqual = 5;

/// What one pass over all of a function's instructions finds.
struct Sweep {
  std::vector<Address> starts;
  std::set<Address> data;                    // that it mentions
  std::map<Address, std::int64_t> compared;  // the constant of each comparison
};

class X86Lifter : public Lifter {
 public:
  X86Lifter(Image& image, const Convention& convention) : image_(image), convention_(convention) {}

  Entry entryOf(Address /*function*/) override {
    return {kRegisterCount, kTemporaryCount, convention_.argumentRegisters, kRsp};
  }

  Block blockAt(Address address) override {
    Block block;
    if (address >= kFirstImport) {
      const Operand import{.kind = Operand::Kind::Immediate, .number = address};
      jumpThrough(import, address, block);
      return block;
    }
    const std::optional<Extent> function = image_.unwinding->functionAt(address);
    for (bool goesOn = true; goesOn;) {
      const std::optional<Instruction> instruction = instructionAt(address);
      if (!instruction) {
        block.operations.push_back({Code::GiveUp});
        break;
      }
      address = instruction->next;
      goesOn = lift(*instruction, block);
      if (goesOn && function && address >= function->end) {
        // A call at the very end does not return, but assembly may run on into the next function.
        goesOn = false;
        if (instruction->form != Form::Call && instruction->form != Form::Nothing) {
          branch(address, block);
        }
      } else if (goesOn &&
                 (instruction->form == Form::Branch || block.operations.size() > kLongestBlock)) {
        goesOn = false;
        branch(address, block);
      }
    }
    return block;
  }

  // A table does not say how long it is. Taking too many entries is safe, and too few is not.
  std::vector<Address> casesOf(Address table, Address jump) override {
    const Sweep* home = sweepAt(jump);
    const Segment* segment = image_.segmentAt(table);
    if (home == nullptr || segment == nullptr || !segment->isConstant) {
      return {};
    }
    llvm::ArrayRef<std::uint8_t> bytes = image_.bytesAt(table);
    if (const auto next = home->data.upper_bound(table); next != home->data.end()) {
      bytes = bytes.take_front(*next - table);
    }
    const auto check = home->compared.lower_bound(jump);
    const std::int64_t likelyLast =
        check == home->compared.begin() ? kMostCases : std::prev(check)->second;
    std::vector<Address> cases;
    for (; bytes.size() >= sizeof(Address); bytes = bytes.drop_front(sizeof(Address))) {
      const Address target = table + llvm::support::endian::read32le(bytes.data());
      const Sweep* part = sweepAt(target);
      if (cases.size() == kMostCases) {
        return {};
      }
      if (part != nullptr && std::ranges::binary_search(part->starts, target) &&
          (part == home || std::ssize(cases) <= likelyLast)) {
        cases.push_back(target);
      } else if (std::ssize(cases) <= likelyLast && isEndOfFunction(target)) {
        cases.push_back(jump);  // a case that cannot happen
      } else {
        break;
      }
    }
    std::erase(cases, jump);
    return cases;
  }

 private:
  [[nodiscard]] std::optional<Instruction> instructionAt(Address address) const {
    const Segment* segment = image_.segmentAt(address);
    return segment != nullptr && segment->isCode ? decode(image_.bytesAt(address), address)
                                                 : std::nullopt;
  }

  [[nodiscard]] bool isEndOfFunction(Address address) const {
    const std::optional<Extent> before = image_.unwinding->functionAt(address - 1);
    const Segment* segment = image_.segmentAt(address);
    // An empty cold part has no extent.
    return (before && before->end == address) ||
           (segment != nullptr && segment->isCode && !image_.unwinding->functionAt(address));
  }

  const Sweep* sweepAt(Address address) {
    const std::optional<Extent> function = image_.unwinding->functionAt(address);
    if (!function || function->end - function->start > kLongestFunction) {
      return nullptr;
    }
    const auto [entry, isNew] = sweeps_.try_emplace(function->start);
    if (isNew) {
      entry->second = sweep(*function);
    }
    return entry->second ? &*entry->second : nullptr;
  }

  [[nodiscard]] std::optional<Sweep> sweep(Extent function) const {
    Sweep found;
    for (Address at = function.start; at < function.end;) {
      const std::optional<Instruction> instruction = instructionAt(at);
      if (!instruction) {
        return std::nullopt;
      }
      found.starts.push_back(at);
      for (const Operand& operand : instruction->operands) {
        if (operand.isInImage && instruction->form == Form::LoadAddress) {
          found.data.insert(operand.number);
        } else if (operand.is(Operand::Kind::Immediate) &&
                   (instruction->form == Form::Compare ||
                    instruction->form == Form::NarrowCompare)) {
          found.compared[at] = operand.number < 0 ? kMostCases : operand.number;
        }
      }
      at = instruction->next;
    }
    return found;
  }

  static void branch(Address target, Block& block) {
    block.operations.push_back({.code = Code::Branch, .number = static_cast<std::int32_t>(target)});
  }

  /// The word that a function jumps through at once, as an entry of the PLT does.
  std::optional<Operand> slotOf(Address function) {
    const auto [entry, isNew] = slots_.try_emplace(function);
    if (isNew) {
      std::optional<Instruction> first = instructionAt(function);
      if (first && first->form == Form::Nothing) {
        first = instructionAt(first->next);
      }
      if (first && first->form == Form::Jump && !first->operands.empty() &&
          first->operands[0].isInImage) {
        entry->second = first->operands[0];
      }
    }
    return entry->second;
  }

  Register liftTarget(const Operand& target, Block& block) {
    if (!target.is(Operand::Kind::Immediate)) {
      return liftRead(target, block.operations);
    }
    if (const std::optional<Operand> slot = slotOf(target.number)) {
      return liftRead(*slot, block.operations);
    }
    block.operations.push_back({.code = Code::AddressOf,
                                .target = kRegisterCount,
                                .number = static_cast<std::int32_t>(target.number)});
    return kRegisterCount;
  }

  [[nodiscard]] bool isLocal(const Operand& target) {
    return target.is(Operand::Kind::Immediate) && target.number < kFirstImport &&
           !slotOf(target.number);
  }

  /// Gives whether the next instruction may follow.
  bool lift(const Instruction& instruction, Block& block) {
    const auto [first, second] = convention_.resultRegisters;
    const bool branches = instruction.form >= Form::Call && instruction.form <= Form::Branch;
    if (branches && !instruction.operands.empty()) {
      instruction.form == Form::Call ? liftCall(instruction, block) : liftJump(instruction, block);
      return instruction.form != Form::Jump;
    }
    if (instruction.form == Form::Return) {
      block.operations.push_back({.code = Code::Return, .first = first, .second = second});
    } else if (instruction.form != Form::Stop) {
      liftDataFlow(instruction, block.operations);
      return true;
    }
    return false;
  }

  void liftCall(const Instruction& call, Block& block) {
    const std::optional<Landing> landing = image_.unwinding->landingOf(call.next - 1);
    if (!landing) {
      block.operations.push_back({Code::GiveUp});
      return;
    }
    const Register callee = liftTarget(call.operands[0], block);
    const auto [first, second] = convention_.resultRegisters;
    block.operations.push_back(
        {Code::Call, first, callee, second, static_cast<std::int32_t>(block.calls.size())});
    block.calls.push_back({call.address, *landing, isLocal(call.operands[0])});
  }

  // A direct tail call is followed like any branch, so it need not be told from a cold part.
  void liftJump(const Instruction& jump, Block& block) {
    const Operand& target = jump.operands[0];
    if (target.is(Operand::Kind::Immediate)) {
      branch(target.number, block);
      const std::int64_t condition = jump.operands.size() == 2 ? jump.operands[1].number : 0;
      if (condition == kIfEqual || condition == kIfNotEqual) {
        block.operations.back().code = condition == kIfEqual ? Code::BranchUnless : Code::BranchIf;
        block.operations.back().first = kFlags;
      }
    } else {
      jumpThrough(target, jump.address, block);
    }
  }

  void jumpThrough(const Operand& target, Address jump, Block& block) {
    const Register callee = liftTarget(target, block);
    block.operations.push_back(
        {.code = Code::Jump, .first = callee, .number = static_cast<std::int32_t>(jump)});
  }

  Image& image_;
  const Convention& convention_;
  std::map<Address, std::optional<Sweep>> sweeps_;
  std::map<Address, std::optional<Operand>> slots_;
};

}  // namespace

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention) {
  return std::make_unique<X86Lifter>(image, convention);
}

}  // namespace cxxtract::reader::x86
