#include "reader/arm/data_flow.h"

#include <llvm/ADT/STLExtras.h>

#include <bit>

#include "reader/arm/emitter.h"

namespace cxxtract::reader::arm {
namespace {

using Code = Operation::Code;

constexpr std::int64_t kThreadPointer = 0xDE82;  // TPIDR_EL0

// As in an address, a shift by so little makes an index.
constexpr std::int64_t kLargestScale = 3;

/// The constant of a logical instruction is a run of ones, rotated and repeated.
std::uint64_t decodeMask(std::uint64_t encoded) {
  const unsigned size = std::bit_floor(((encoded >> 6) & 0x40) | (~encoded & 0x3F) | 1);
  const unsigned ones = (encoded & (size - 1)) + 1;
  auto mask = llvm::maskTrailingOnes<std::uint64_t>(ones);
  for (unsigned filled = size; filled < 64; filled *= 2) {
    mask |= mask << filled;
  }
  return std::rotr(mask, static_cast<int>((encoded >> 6) & 0x3F));
}

class Computation {
 public:
  Computation(const Instruction& instruction, const KnownNumbers& known, Emitter& emitter)
      : instruction_(instruction), known_(known), out_(emitter) {}

  /// Gives the number that it makes, if that is known.
  std::optional<std::int64_t> lift() {
    if (const std::optional<std::uint64_t> bits = constant()) {
      const auto value = static_cast<std::int64_t>(isWide_ ? *bits : *bits & 0xFFFF'FFFF);
      out_.emit(llvm::isInt<32>(value) ? Code::Constant : Code::Number, target_, kNoRegister,
                kNoRegister, value);
      return value;
    }
    if (instruction_.form >= Form::MoveWords) {
      liftVectors();
    } else {
      liftWords();
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::int64_t number(size_t at) const { return instruction_.number(at); }
  [[nodiscard]] bool hasConstant() const { return instruction_.inputs.size() == 1; }
  Register anyNumber() { return out_.emit(Code::Number, kSecond); }

  [[nodiscard]] std::optional<std::uint64_t> constant() const {
    const auto part = [&] { return static_cast<std::uint64_t>(number(0)) << number(1); };
    if (instruction_.form == Form::Constant) {
      return instruction_.name.starts_with("MOVN") ? ~part() : part();
    }
    if (instruction_.form == Form::InsertConstant && known_.contains(target_)) {
      return (known_.at(target_) & ~(std::uint64_t{0xFFFF} << number(1))) | part();
    }
    if (instruction_.form == Form::Or && first_ == kNoRegister && second_ == kNoRegister) {
      return hasConstant() ? decodeMask(number(0)) : 0;
    }
    return std::nullopt;
  }

  void liftWords() {
    switch (instruction_.form) {
      case Form::Page:
      case Form::LoadAddress:
        return loadAddress();
      case Form::Add:
      case Form::Subtract:
        return addOrSubtract(instruction_.form == Form::Add);
      case Form::And:
        return mask();
      case Form::Or:
        if (first_ == kNoRegister && number(0) == 0) {
          out_.emit(isWide_ ? Code::Copy : Code::Narrow, target_, second_);
          return;
        }
        return give(Code::Add, first_, secondOperand());
      case Form::InsertConstant:
        return give(Code::Add, first_, anyNumber());
      case Form::MultiplyAdd:
        return give(Code::Add, instruction_.input(2).id, anyNumber());
      case Form::MultiplySubtract:
        return subtract(instruction_.input(2).id, anyNumber());
      case Form::Select:
        return out_.fill(instruction_.output(), out_.emit(Code::Either, kFirst, first_, second_));
      case Form::SelectChanged:
        return give(Code::Either, first_, out_.emit(Code::Add, kFirst, second_, anyNumber()));
      case Form::Compare:
        out_.emit(Code::Compare, kNoRegister, first_, second_);
        return;
      case Form::Extract:
        return extract();
      case Form::InsertBits:
        // From bit 0 and over most of the word, it takes the other's address.
        return give(Code::Add, first_,
                    number(0) == 0 && number(1) >= 32
                        ? second_
                        : out_.emit(Code::Scramble, kSecond, second_));
      case Form::ReadSystem:
        out_.emit(number(0) == kThreadPointer ? Code::Global : Code::Number, target_);
        return;
      default:
        out_.emit(Code::GiveUp);
    }
  }

  void give(Code code, Register first, Register second = kNoRegister) {
    out_.emit(isWide_ ? code : Code::Number, target_, first, second);
  }

  // A linker may turn `adrp` into an `adr` of the same page.
  void loadAddress() {
    const Address address = instruction_.target.value_or(kUnknownAddress);
    const bool isPage = address % 4096 == 0 && address < kFirstImport;
    out_.emit(isPage ? Code::PageOf : Code::AddressOf, target_, kNoRegister, kNoRegister, address);
  }

  /// How far the second register is shifted to the left. None if it is changed in another way.
  [[nodiscard]] std::optional<std::int64_t> leftShift() const {
    if (instruction_.name.ends_with("rs")) {
      return number(0) < 64 ? std::optional(number(0)) : std::nullopt;
    }
    const bool isWholeWord = ((number(0) >> 3) & 3) >= 2;  // uxtw, sxtw, or not extended
    return isWholeWord ? std::optional(number(0) & 7) : std::nullopt;
  }

  Register secondOperand() {
    const std::optional<std::int64_t> shift = leftShift();
    if (hasConstant() || instruction_.input(1).words() == 0 ||
        (shift > 0 && shift <= kLargestScale)) {
      return anyNumber();
    }
    return shift == 0 ? second_ : out_.emit(Code::Scramble, kSecond, second_);
  }

  void subtract(Register first, Register second) {
    give(first == kNoRegister ? Code::Number : Code::Subtract, first, second);
  }

  void addOrSubtract(bool adds) {
    if (instruction_.target) {
      out_.emit(Code::AddressOf, target_, kNoRegister, kNoRegister, *instruction_.target);
      return;
    }
    const std::optional<std::int64_t> offset = hasConstant() ? number(0) << number(1)
                                               : leftShift() == 0
                                                   ? out_.offsetIn(instruction_.input(1))
                                                   : std::nullopt;
    if (instruction_.changesFlags && !adds && offset) {
      out_.emit(Code::Differs, kFlags, first_, kNoRegister, *offset);
    } else if (instruction_.changesFlags && !adds && isWide_) {
      out_.emit(Code::Compare, kNoRegister, first_, secondOperand());
    }
    if (target_ == kNoRegister) {
      return;
    }
    if (isWide_ && offset && first_ != kNoRegister) {
      out_.copy(target_, first_, adds ? *offset : -*offset);
    } else if (adds) {
      give(Code::Add, first_, secondOperand());
    } else if (target_ == kStack && first_ == kStack) {
      // Any size will do for alloca, as what is in it is reached by unknown offsets.
      out_.copy(kStack, kStack, -4096);
    } else {
      subtract(first_, secondOperand());
    }
  }

  void mask() {
    if (!hasConstant()) {
      return give(Code::Add, first_, secondOperand());
    }
    const std::uint64_t bits = decodeMask(number(0)) & (isWide_ ? ~0ULL : 0xFFFF'FFFF);
    if (instruction_.changesFlags) {
      out_.emit(Code::HasBits, kFlags, first_, kNoRegister, bits & 0xFF);
    }
    if (target_ == kStack) {
      // Aligning the stack moves it by an unknown amount, for which zero does as well.
      out_.copy(kStack, first_);
    } else if (llvm::isUInt<32>(bits)) {
      const Code code = bits == 1               ? Code::HasBits
                        : (bits & 0x7F) == 0x7F ? Code::Narrow
                                                : Code::Number;
      out_.emit(code, target_, first_, kNoRegister, 1);
    } else {
      give(Code::Add, first_, anyNumber());
    }
  }

  /// The numbers are how far it rotates to the right, and the last bit that it takes.
  void extract() {
    const bool isLowPart = number(0) == 0;
    if (isLowPart && number(1) < 32) {
      out_.emit(number(1) >= 7 ? Code::Narrow : Code::Number, target_, first_);
    } else {
      give(isLowPart ? Code::Add : Code::Scramble, first_, anyNumber());
    }
  }

  void liftVectors() {
    const Operand output = instruction_.output();
    const Operand source = instruction_.inputs.empty() ? Operand() : instruction_.inputs.back();
    const bool isHigh = instruction_.name.ends_with("Highr");
    const auto sourceWord = [&](std::int64_t lane) {
      return source.isVector ? source.id + (isHigh ? 1 : lane & 1) : source.id;
    };
    switch (instruction_.form) {
      case Form::MoveWords:
        out_.emit(Code::Either, target_, first_, second_);
        if (output.isVector && output.words() == kLanes) {
          out_.emit(Code::Either, target_ + 1, first_ + 1, second_ + 1);
        } else if (output.isVector) {
          out_.copy(target_ + 1, kNoRegister);
        }
        return;
      case Form::Duplicate:
        return out_.fill(output, out_.copy(kFirst, sourceWord(number(0))));
      case Form::InsertWord:
        out_.copy(target_ + (isHigh ? 1 : number(0) & 1), sourceWord(number(1)));
        return;
      case Form::VectorConstant:
        return out_.fill(output, number(0) == 0 && !instruction_.name.ends_with("msl")
                                     ? kNoRegister
                                     : anyNumber());
      default:
        return shuffle();
    }
  }

  void shuffle() {
    const Register gathered = out_.emit(Code::Number, kFirst);
    const bool hasVectors = instruction_.output().isVector || instruction_.input(0).isVector;
    for (const Operand& input : instruction_.inputs) {
      for (unsigned word = 0; word < input.words() && instruction_.form == Form::Shuffle; ++word) {
        out_.emit(hasVectors ? Code::Add : Code::Scramble, gathered, gathered, input.id + word);
      }
    }
    for (const Operand& output : instruction_.outputs) {
      out_.fill(output, gathered);
    }
  }

  const Instruction& instruction_;
  const KnownNumbers& known_;
  Emitter& out_;
  Register target_ = instruction_.output().id;
  Register first_ = instruction_.input(0).id;
  Register second_ = instruction_.input(1).id;
  bool isWide_ = instruction_.output().words() != 0;
};

}  // namespace

void liftDataFlow(const Instruction& instruction, KnownNumbers& known,
                  std::vector<Operation>& operations) {
  Emitter emitter(known, operations);
  if (instruction.changesFlags) {
    emitter.emit(Code::Number, kFlags);
  }
  std::optional<std::int64_t> number;
  if (instruction.hasPlace()) {
    liftTransfer(instruction, emitter);
  } else {
    number = Computation(instruction, known, emitter).lift();
  }
  std::erase_if(known, [&](const auto& entry) { return instruction.changes(entry.first); });
  if (number && instruction.output().id != kNoRegister) {
    known[instruction.output().id] = *number;
  }
}

}  // namespace cxxtract::reader::arm
