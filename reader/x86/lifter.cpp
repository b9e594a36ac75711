#include "reader/x86/lifter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>

#include <algorithm>
#include <functional>
#include <set>

#include "reader/machine/machine_lifter.h"
#include "reader/x86/data_flow.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

using Code = Operation::Code;

// Conditions, as they are encoded.
constexpr std::int64_t kIfEqual = 4;
constexpr std::int64_t kIfNotEqual = 5;

// On Windows, a function with a large frame first calls one that touches its pages, and changes no
// register. That is linked in and has no name, so it is known by how it starts.
constexpr llvm::StringLiteral kProbeStarts[] = {
    llvm::StringLiteral::withInnerNUL("\x51\x50\x48\x3D\x00\x10\x00\x00"),  // GCC's and Clang's
    llvm::StringLiteral::withInnerNUL("\x50\x51\x48\x3D\x00\x10\x00\x00"),
    "\x48\x83\xEC\x10\x4C\x89\x14\x24\x4C\x89\x5C\x24\x08",  // Microsoft's
};

// Without optimisation GCC reads a jump table by `mov eax, [rdx + rax]; cdqe`, and a `lea` follows.
constexpr llvm::StringLiteral kPlainTableLoad = "\x8B\x04\x02\x48\x98\x48\x8D\x15";
constexpr Address kPlainTableLoadSize = 5;

bool isRegister(const Instruction& instruction, size_t at, Register id) {
  return at < instruction.operands.size() && instruction.operands[at].is(Operand::Kind::General) &&
         instruction.operands[at].base == id;
}

/// Whether it is `sub rsp, rax`, which follows a probe.
bool makesProbedFrame(const Instruction& instruction) {
  return instruction.form == Form::Subtract && isRegister(instruction, 0, kRsp) &&
         isRegister(instruction, 1, kRax);
}

/// What one pass over all of a function's instructions finds.
struct Sweep {
  std::vector<Address> starts;
  std::set<Address> data;                    // that it mentions
  std::map<Address, std::int64_t> compared;  // the constant of each comparison
};

class X86Lifter : public MachineLifter {
 public:
  X86Lifter(Image& image, const Convention& convention)
      : MachineLifter(image, convention,
                      {kRegisterCount, kTemporaryCount, convention.argumentRegisters, kRsp}),
        hasProbes_(convention.homeSize != 0) {}

  // A table does not say how long it is. Taking too many entries is safe, and too few is not.
  std::vector<Address> casesOf(Address table, Address jump) override {
    const Sweep* home = sweepAt(jump);
    const Segment* segment = image().segmentAt(table);
    if (home == nullptr || segment == nullptr || !segment->isConstant) {
      return {};
    }
    llvm::ArrayRef<std::uint8_t> bytes = image().bytesAt(table);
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
    return decode(codeAt(address), address);
  }

  [[nodiscard]] bool isEndOfFunction(Address address) const {
    const std::optional<Extent> before = image().unwinding->functionAt(address - 1);
    const Segment* segment = image().segmentAt(address);
    // An empty cold part has no extent.
    return (before && before->end == address) ||
           (segment != nullptr && segment->isCode && !image().unwinding->functionAt(address));
  }

  const Sweep* sweepAt(Address address) {
    const std::optional<Extent> function = image().unwinding->functionAt(address);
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

  std::optional<Address> findSlot(Address function) override {
    std::optional<Instruction> first = instructionAt(function);
    if (first && first->form == Form::Nothing) {
      first = instructionAt(first->next);
    }
    return first && first->form == Form::Jump && !first->operands.empty() &&
                   first->operands[0].isInImage
               ? std::optional<Address>(first->operands[0].number)
               : std::nullopt;
  }

  void startBlock() override { frameSize_.reset(); }

  Step liftAt(Address address, Block& block) override {
    std::optional<Instruction> instruction = instructionAt(address);
    if (!instruction) {
      return giveUp(block);
    }
    if (hasProbes_ && followProbe(*instruction)) {
      return {Flow::Next, instruction->next};
    }
    if (llvm::toStringRef(codeAt(address)).starts_with(kPlainTableLoad)) {
      block.operations.push_back({Code::TableEntry, kRax, kRax});
      return {Flow::Next, address + kPlainTableLoadSize};
    }
    const Form form = instruction->form;
    if (form >= Form::Call && form <= Form::Branch && !instruction->operands.empty()) {
      return form == Form::Call ? liftCall(*instruction, block) : liftJump(*instruction, block);
    }
    if (form == Form::Return || form == Form::Stop) {
      return form == Form::Return ? leave(block) : Step();
    }
    liftDataFlow(*instruction, block.operations);
    return {form == Form::Nothing ? Flow::NextInFunction : Flow::Next, instruction->next};
  }

  bool isProbe(Address function) {
    const llvm::StringRef name = image().importAt(calleeAt(function));
    return name == "___chkstk_ms" || name == "__chkstk" ||
           llvm::any_of(kProbeStarts, [&](llvm::StringRef start) {
             return llvm::toStringRef(codeAt(function)).starts_with(start);
           });
  }

  /// Makes `mov eax, size; call probe; sub rsp, rax` subtract the size. Gives true for the call.
  bool followProbe(Instruction& instruction) {
    llvm::MutableArrayRef<Operand> operands = instruction.operands;
    const bool hasNumber = !operands.empty() && operands.back().is(Operand::Kind::Immediate);
    if (instruction.form == Form::Call && hasNumber && isProbe(operands[0].number)) {
      return true;
    }
    if (makesProbedFrame(instruction) && frameSize_) {
      operands[1] = {.kind = Operand::Kind::Immediate, .number = *frameSize_};
    } else if (isRegister(instruction, 0, kRax) || instruction.form == Form::Call ||
               llvm::is_contained(
                   llvm::map_range(instruction.hiddenOutputs, std::mem_fn(&Operand::base)), kRax)) {
      const bool isMove = instruction.form == Form::NarrowMove || instruction.form == Form::Move;
      frameSize_ = isMove && hasNumber ? std::optional(operands.back().number) : std::nullopt;
    }
    return false;
  }

  Step liftCall(const Instruction& call, Block& block) {
    if (const auto next = hasProbes_ ? instructionAt(call.next) : std::nullopt;
        next && makesProbedFrame(*next)) {
      return giveUp(block);  // a probe that is not known
    }
    const Operand& target = call.operands[0];
    const Extent extent{call.address, call.next};
    return target.is(Operand::Kind::Immediate)
               ? callDirectly(target.number, extent, block)
               : callThrough(liftRead(target, block.operations), extent, block);
  }

  static Step liftJump(const Instruction& jump, Block& block) {
    const Operand& target = jump.operands[0];
    if (!target.is(Operand::Kind::Immediate)) {
      return jumpThrough(liftRead(target, block.operations), jump.address, block);
    }
    const std::int64_t condition = jump.operands.size() == 2 ? jump.operands[1].number : 0;
    if (condition == kIfEqual || condition == kIfNotEqual) {
      branch(target.number, block, condition == kIfEqual ? Code::BranchUnless : Code::BranchIf,
             kFlags);
    } else {
      branch(target.number, block);
    }
    return {jump.form == Form::Jump ? Flow::Nothing : Flow::NextBlock, jump.next};
  }

  bool hasProbes_;
  std::optional<std::int64_t> frameSize_;  // the constant in rax
  std::map<Address, std::optional<Sweep>> sweeps_;
};

}  // namespace

std::unique_ptr<Lifter> makeLifter(Image& image, const Convention& convention) {
  return std::make_unique<X86Lifter>(image, convention);
}

}  // namespace cxxtract::reader::x86
