#include "reader/arm/emitter.h"

namespace cxxtract::reader::arm {
namespace {

using Code = Operation::Code;

class Transfer {
 public:
  Transfer(const Instruction& instruction, Emitter& emitter)
      : instruction_(instruction), place_(instruction.place), out_(emitter) {}

  void lift() {
    findPlace();
    if (instruction_.form == Form::Load) {
      load();
    } else if (instruction_.form == Form::Store) {
      store();
    } else {
      mix();
    }
    if (place_.step) {
      out_.copy(place_.base, place_.base, *place_.step);
    } else if (place_.stepsByIndex) {
      out_.emit(Code::Add, place_.base, place_.base, place_.index.id);
    }
  }

 private:
  void findPlace() {
    if (instruction_.target) {
      base_ = out_.emit(Code::AddressOf, kAddress, kNoRegister, kNoRegister, *instruction_.target);
      offset_ = 0;
    } else if (place_.index.size != 0 && !place_.stepsByIndex) {
      const std::optional<std::int64_t> offset = out_.offsetIn(place_.index);
      if (offset && !place_.scalesIndex) {
        offset_ = *offset;
      } else {
        const bool mayBePointer = place_.index.words() == 1 && !place_.scalesIndex;
        base_ = out_.emit(Code::Add, kAddress, base_, mayBePointer ? place_.index.id : kNoRegister);
      }
    }
  }

  void load() {
    if (instruction_.outputs.size() > 1) {
      base_ = out_.emit(Code::Either, kAddress, base_);  // the first may replace the base
    }
    // A narrow load that extends the sign has a wide register.
    const bool isExtended = instruction_.name.contains("SB") || instruction_.name.contains("SH") ||
                            instruction_.name.contains("SW");
    for (const Operand& output : instruction_.outputs) {
      const unsigned words = isExtended ? 0 : output.words();
      if (words == 0) {
        out_.emit(Code::Number, output.id);
      }
      for (unsigned word = 0; word < words; ++word, offset_ += kWordSize) {
        out_.emit(Code::Load, output.id + word, base_, kNoRegister, offset_);
      }
      if (output.isVector && words < kLanes) {
        out_.copy(output.id + 1, kNoRegister);
      }
    }
  }

  void store() {
    for (const Operand& input : instruction_.inputs) {
      // Where a number goes matters only on the stack, where it may be an argument.
      if (input.words() == 0 && base_ == kStack) {
        out_.emit(Code::MayStore, kNoRegister, base_, out_.emit(Code::Number, kFirst), offset_);
      }
      for (unsigned word = 0; word < input.words(); ++word) {
        out_.emit(Code::Store, kNoRegister, base_, input.id + word, offset_ + (word * kWordSize));
      }
      offset_ += input.size;
    }
  }

  [[nodiscard]] unsigned wordsOf(llvm::ArrayRef<Operand> operands) const {
    unsigned words = 0;
    for (const Operand& operand : operands) {
      if (!operand.isTied && instruction_.form != Form::NarrowTransfer) {
        words += instruction_.form == Form::WordTransfer ? 1 : operand.words();
      }
    }
    return words;
  }

  /// A tied input is what a comparison expects, or the lanes that a load leaves. It is not stored.
  void mix() {
    const Register loaded = out_.copy(kFirst, kNoRegister);
    const Register stored = out_.copy(kSecond, kNoRegister);
    if (instruction_.form == Form::NarrowTransfer) {
      out_.emit(Code::Number, loaded);
    }
    for (const Operand& input : instruction_.inputs) {
      const Register all = input.isTied ? loaded : stored;
      for (unsigned word = 0; word < input.words(); ++word) {
        out_.emit(Code::Either, all, all, input.id + word);
      }
    }
    for (unsigned word = 0; word < wordsOf(instruction_.outputs); ++word) {
      out_.emit(Code::Load, kThird, base_, kNoRegister, word * kWordSize);
      out_.emit(Code::Either, loaded, loaded, kThird);
    }
    for (unsigned word = 0; word < wordsOf(instruction_.inputs); ++word) {
      out_.emit(Code::MayStore, kNoRegister, base_, stored, word * kWordSize);
    }
    for (const Operand& output : instruction_.outputs) {
      out_.fill(output, loaded);
    }
  }

  const Instruction& instruction_;
  const Place& place_;
  Emitter& out_;
  Register base_ = place_.base;
  std::int64_t offset_ = place_.offset;
};

}  // namespace

void liftTransfer(const Instruction& instruction, Emitter& emitter) {
  Transfer(instruction, emitter).lift();
}

}  // namespace cxxtract::reader::arm
