#include "reader/x86/data_flow.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include "reader/code/image.h"
#include "reader/x86/registers.h"

namespace cxxtract::reader::x86 {
namespace {

using Code = Operation::Code;
using Kind = Operand::Kind;

constexpr Register kAddress = kRegisterCount;
constexpr Register kFirst = kRegisterCount + 1;
constexpr Register kSecond = kRegisterCount + 2;
constexpr Register kGathered = kRegisterCount + 3;

constexpr Operand general(Register id) { return {Kind::General, id, kWordSize}; }

bool isLowPart(const Operand& operand) { return operand.is(Kind::General) && operand.size > 1; }

unsigned wordsOf(const Operand& operand) {
  return operand.is(Kind::Vector) ? operand.size / kWordSize : 1;
}

Register laneOf(const Operand& vector, unsigned word) {
  return vector.base + std::min(word, kLanes - 1);
}

/// How many operands the lifting of a form looks at.
size_t leastOperands(Form form) {
  switch (form) {
    case Form::Unsupported:
    case Form::Nothing:
    case Form::Leave:
    case Form::CopyString:
    case Form::FillString:
    case Form::Arithmetic:
    case Form::Shuffle:
      return 0;
    case Form::Push:
    case Form::Pop:
    case Form::Increment:
      return 1;
    case Form::InsertWord:
      return 3;
    default:
      return 2;
  }
}

class Emitter {
 public:
  explicit Emitter(std::vector<Operation>& operations) : operations_(operations) {}

  void lift(const Instruction& instruction) {
    const llvm::ArrayRef<Operand> operands = instruction.operands;
    if (instruction.changesFlags) {
      emit(Code::Number, kFlags);
    }
    if (operands.size() < leastOperands(instruction.form)) {
      emit(Code::GiveUp);
    } else if (instruction.form >= Form::Move && instruction.form <= Form::CompareExchange) {
      liftWords(instruction.form, operands);
    } else if (instruction.form >= Form::MoveVector && instruction.form <= Form::InsertWord) {
      liftVectors(instruction.form, operands);
    } else {
      liftOthers(instruction);
    }
  }

  /// Gives the operand's own register if it has one, and else fills in `temporary`.
  Register read(const Operand& operand, Register temporary, unsigned word = 0) {
    if (operand.is(Kind::Vector)) {
      return laneOf(operand, word);
    }
    if (operand.is(Kind::General) && operand.size == kWordSize) {
      return operand.base;
    }
    if (operand.is(Kind::Memory)) {
      const auto [base, offset] = addressOf(operand, word);
      return emit(Code::Load, temporary, base, kNoRegister, offset);
    }
    const bool isSmall = operand.is(Kind::Immediate) && llvm::isInt<32>(operand.number);
    return emit(isSmall ? Code::Constant : Code::Number, temporary, kNoRegister, kNoRegister,
                operand.number);
  }

 private:
  Register emit(Code code, Register target = kNoRegister, Register first = kNoRegister,
                Register second = kNoRegister, std::int64_t number = 0) {
    operations_.push_back({code, target, first, second, static_cast<std::int32_t>(number)});
    return target;
  }

  Register copy(Register target, Register source, std::int64_t offset = 0) {
    return emit(Code::Copy, target, source, kNoRegister, offset);
  }

  std::pair<Register, std::int64_t> addressOf(const Operand& memory, unsigned word = 0) {
    const std::int64_t offset = memory.number + (word * kWordSize);
    if (memory.isOfThread) {
      return {emit(Code::Global, kAddress), 0};
    }
    if (memory.isInImage) {
      return {emit(Code::AddressOf, kAddress, kNoRegister, kNoRegister, offset), 0};
    }
    if (memory.base == kNoRegister && (memory.index == kNoRegister || memory.scale != 1)) {
      return {emit(Code::Number, kAddress), 0};
    }
    if (memory.index == kNoRegister) {
      return {memory.base, offset};
    }
    copy(kAddress, memory.base, offset);
    return {emit(Code::Add, kAddress, kAddress, memory.scale == 1 ? memory.index : kNoRegister), 0};
  }

  void write(const Operand& operand, Register value, unsigned word = 0, Code store = Code::Store) {
    if (operand.is(Kind::Memory)) {
      const auto [base, offset] = addressOf(operand, word);
      emit(store, kNoRegister, base, value, offset);
    } else if (operand.is(Kind::Vector)) {
      const Register lane = laneOf(operand, word);
      emit(Code::Either, lane, value, word < kLanes ? kNoRegister : lane);
    } else if (operand.is(Kind::General) && operand.size == kWordSize) {
      copy(operand.base, value);
    } else if (operand.is(Kind::General)) {
      emit(Code::Number, operand.base);
    }
  }

  void combine(Code code, llvm::ArrayRef<Operand> operands) {
    const Register first = read(operands[0], kFirst);
    write(operands[0], emit(code, kFirst, first, read(operands[1], kSecond)));
  }

  void pop(const Operand& target) {
    emit(Code::Load, kFirst, kRsp);
    copy(kRsp, kRsp, kWordSize);
    write(target, kFirst);
  }

  void addOrSubtract(bool adds, llvm::ArrayRef<Operand> operands) {
    if (operands[1].is(Kind::Immediate)) {
      const std::int64_t offset = adds ? operands[1].number : -operands[1].number;
      write(operands[0], copy(kFirst, read(operands[0], kFirst), offset));
    } else if (!adds && operands[0].is(Kind::General) && operands[0].base == kRsp) {
      // Any size will do for alloca, as what is in it is reached by unknown offsets.
      copy(kRsp, kRsp, -4096);
    } else {
      combine(adds ? Code::Add : Code::Subtract, operands);
    }
  }

  void liftWords(Form form, llvm::ArrayRef<Operand> operands) {
    switch (form) {
      case Form::Move:
        return write(operands[0], read(operands[1], kFirst));
      case Form::ConditionalMove:
        return combine(Code::Either, operands);
      case Form::LoadAddress: {
        const auto [base, offset] = addressOf(operands[1]);
        return write(operands[0], copy(kFirst, base, offset));
      }
      case Form::Push:
        emit(Code::Store, kNoRegister, kRsp, read(operands[0], kFirst), -kWordSize);
        copy(kRsp, kRsp, -kWordSize);
        return;
      case Form::Pop:
        return pop(operands[0]);
      case Form::Leave:
        copy(kRsp, kRbp);
        return pop(general(kRbp));
      case Form::Add:
      case Form::Subtract:
        return addOrSubtract(form == Form::Add, operands);
      case Form::Increment:
        return write(operands[0], emit(Code::Add, kFirst, read(operands[0], kFirst)));
      case Form::Mask:
        // Aligning the stack moves it by an unknown amount, for which zero does as well.
        if (!operands[0].is(Kind::General) || operands[0].base != kRsp) {
          combine(Code::Add, operands);
        }
        return;
      case Form::Compare:
        if (operands[1].is(Kind::Immediate)) {
          test(Code::Differs, operands);
        } else {
          const Register first = read(operands[0], kFirst);
          emit(Code::Compare, kNoRegister, first, read(operands[1], kSecond));
        }
        return;
      default:
        return exchange(form, operands);
    }
  }

  void exchange(Form form, llvm::ArrayRef<Operand> operands) {
    const Register first = copy(kFirst, read(operands[0], kFirst));
    const Register second = copy(kSecond, read(operands[1], kSecond));
    emit(Code::Either, kGathered, first, second);
    if (form == Form::CompareExchange) {
      write(operands[0], kGathered);
      emit(Code::Either, kRax, kRax, first);
    } else {
      // Memory first, as the register may be part of its address.
      write(operands[1], kGathered);
      write(operands[0], operands[1].is(Kind::Memory) ? second : kGathered);
    }
  }

  void liftVectors(Form form, llvm::ArrayRef<Operand> operands) {
    const Operand& target = operands[0];
    if (form == Form::MoveVector) {
      const unsigned words = std::max(wordsOf(target), wordsOf(operands[1]));
      for (unsigned word = 0; word < words; ++word) {
        write(target, read(operands[1], kFirst, word), word);
      }
    } else if (form == Form::MoveLow) {
      write(target, read(operands[1], kFirst));
      if (target.is(Kind::Vector)) {
        write(target, kNoRegister, 1);
      }
    } else if (form == Form::StoreHigh) {
      write(target, read(operands[1], kFirst, 1));
    } else {
      // The forms of AVX name the vector whose other word stays.
      const unsigned word = form == Form::JoinLows ? 1 : operands.back().number & 1;
      const llvm::ArrayRef<Operand> sources = operands.drop_back(form == Form::JoinLows ? 0 : 1);
      copy(kSecond, read(sources.back(), kSecond));
      write(target, read(sources[sources.size() - 2], kFirst, 1 - word), 1 - word);
      write(target, kSecond, word);
    }
  }

  void liftOthers(const Instruction& instruction) {
    const llvm::ArrayRef<Operand> operands = instruction.operands;
    switch (instruction.form) {
      case Form::Nothing:
        return;
      case Form::NarrowCompare:
        return test(Code::Differs, operands);
      case Form::Test:
        return test(Code::HasBits, operands);
      case Form::NarrowMove:
        if (isLowPart(operands[1])) {
          emit(Code::Narrow, operands[0].base, operands[1].base);
          return;
        }
        return write(general(operands[0].base), read(operands[1], kFirst));
      case Form::NarrowMask:
        emit(Code::Scramble, operands[0].base, operands[0].base);
        return;
      case Form::LoadOffset:
        return loadOffset(operands[0], operands[1]);
      case Form::CopyString:
        emit(Code::CopyMemory, kNoRegister, kRdi, kRsi);
        emit(Code::Add, kRsi, kRsi);
        emit(Code::Add, kRdi, kRdi);
        emit(Code::Add, kRcx, kRcx);  // the count, if it repeats
        return;
      case Form::FillString:
        emit(Code::MayStore, kNoRegister, emit(Code::Add, kRdi, kRdi), kRax);
        emit(Code::Add, kRcx, kRcx);  // the count, if it repeats
        return;
      case Form::ExclusiveOr:
        if (operands.back().base != operands[operands.size() - 2].base) {
          return shuffle(instruction);
        }
        if (operands[0].is(Kind::General)) {
          emit(Code::Constant, operands[0].base);
          return;
        }
        return writeOutputs(instruction, kNoRegister);
      case Form::Arithmetic:
        return writeOutputs(instruction, emit(Code::Number, kGathered));
      case Form::Shuffle:
        return shuffle(instruction);
      default:
        emit(Code::GiveUp);
    }
  }

  void test(Code code, llvm::ArrayRef<Operand> operands) {
    if (!isLowPart(operands[0])) {
      return;
    }
    if (operands[1].is(Kind::Immediate)) {
      emit(code, kFlags, operands[0].base, kNoRegister, operands[1].number);
    } else if (code == Code::HasBits && isLowPart(operands[1]) &&
               operands[1].base == operands[0].base) {
      emit(Code::Differs, kFlags, operands[0].base);
    }
  }

  void loadOffset(const Operand& target, const Operand& memory) {
    const bool isIndexed = memory.index != kNoRegister;
    if (isIndexed && memory.scale == sizeof(std::int32_t)) {
      emit(Code::TableEntry, target.base, memory.base);
    } else {
      emit(Code::Number, target.base);
    }
  }

  /// Memory is taken to be as wide as the widest register, or as both halves of an exchange.
  static unsigned memoryWordsOf(const Instruction& instruction) {
    unsigned words = instruction.hiddenOutputs.size() > 1 ? 2 : 1;
    for (const Operand& operand : instruction.operands) {
      words = std::max(words, wordsOf(operand));
    }
    return words;
  }

  void shuffle(const Instruction& instruction) {
    const bool hasVectors = llvm::any_of(
        instruction.operands, [](const Operand& operand) { return operand.is(Kind::Vector); });
    const Code code = hasVectors || !instruction.hiddenOutputs.empty() ? Code::Add : Code::Scramble;
    const auto gather = [&](const Operand& input) {
      const unsigned words = input.is(Kind::Memory) ? memoryWordsOf(instruction) : wordsOf(input);
      for (unsigned word = 0; word < words; ++word) {
        emit(code, kGathered, kGathered, read(input, kFirst, word));
      }
    };
    emit(Code::Number, kGathered);
    for (const auto& [at, operand] : llvm::enumerate(instruction.operands)) {
      if (operand.is(Kind::Memory)
              ? instruction.loads || !instruction.stores
              : at >= instruction.outputCount || instruction.readsFirstOutput) {
        gather(operand);
      }
    }
    llvm::for_each(instruction.hiddenInputs, gather);
    writeOutputs(instruction, kGathered);
  }

  void writeOutputs(const Instruction& instruction, Register value) {
    const bool isNumber = instruction.form == Form::Arithmetic;
    for (const Operand& operand : instruction.operands) {
      // Where a number goes matters only on the stack, where it may be an argument.
      if (operand.is(Kind::Memory) && instruction.stores && (!isNumber || operand.base == kRsp)) {
        for (unsigned word = 0; word < (isNumber ? 1 : memoryWordsOf(instruction)); ++word) {
          write(operand, value, word, Code::MayStore);
        }
      }
    }
    const auto fill = [&](const Operand& output) {
      for (unsigned word = 0; word < std::min(wordsOf(output), kLanes); ++word) {
        write(output, value, word);
      }
    };
    llvm::for_each(llvm::ArrayRef(instruction.operands).take_front(instruction.outputCount), fill);
    llvm::for_each(instruction.hiddenOutputs, fill);
  }

  std::vector<Operation>& operations_;
};

}  // namespace

void liftDataFlow(const Instruction& instruction, std::vector<Operation>& operations) {
  Emitter(operations).lift(instruction);
}

Register liftRead(const Operand& operand, std::vector<Operation>& operations) {
  return Emitter(operations).read(operand, kFirst);
}

}  // namespace cxxtract::reader::x86
