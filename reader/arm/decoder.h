// Decodes an AArch64 instruction with LLVM, and sorts it by what it can do to a pointer.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

#include "reader/code/image.h"

namespace cxxtract::reader::arm {

inline constexpr Address kInstructionSize = 4;

struct Operand {
  Register id = kNoRegister;  // a vector's first lane
  unsigned size = 0;          // in bytes; 0 if there is no such operand
  bool isVector = false;
  bool isTied = false;  // an input that is also an output

  [[nodiscard]] unsigned words() const { return size / kWordSize; }
};

enum class Form : std::uint8_t {
  Unsupported,
  Nothing,
  Stop,
  Return,
  Call,
  Jump,
  BranchOnFlags,
  BranchOnZero,
  BranchOnBit,
  // From here to NarrowTransfer, they have a place in memory.
  Load,
  Store,
  Transfer,        // atomics and structures: any input may go to any word, and that to any output
  WordTransfer,    // the same, with one word for each register
  NarrowTransfer,  // the same, with less
  Page,
  LoadAddress,
  Constant,
  InsertConstant,
  Add,
  Subtract,
  And,
  Or,
  MultiplyAdd,
  MultiplySubtract,
  Select,
  SelectChanged,
  Compare,
  Extract,
  InsertBits,
  ReadSystem,
  MoveWords,
  Duplicate,
  InsertWord,
  VectorConstant,
  Arithmetic,  // gives numbers
  Shuffle,     // anything else: it may move the bits of its inputs to any of its outputs
};

/// How a load or a store finds its place.
struct Place {
  Register base = kNoRegister;
  std::int64_t offset = 0;
  Operand index;
  bool scalesIndex = false;
  /// What is added to the base afterwards. A structure's is its size, or else `index`.
  std::optional<std::int64_t> step;
  bool stepsByIndex = false;
};

struct Instruction {
  Form form = Form::Unsupported;
  llvm::StringRef name;  // LLVM's, for the opcode
  Address address = 0;
  /// Without the registers of `place`. A list of registers is taken apart.
  llvm::SmallVector<Operand, 2> outputs;
  llvm::SmallVector<Operand, 3> inputs;
  llvm::SmallVector<std::int64_t, 2> numbers;  // as LLVM encodes them
  Place place;
  /// What it branches to, loads from or makes the address of, if that is fixed.
  std::optional<Address> target;
  bool changesFlags = false;
  bool loads = false;
  bool stores = false;

  // These give an empty one for what is not there.
  [[nodiscard]] Operand output() const { return outputs.empty() ? Operand() : outputs[0]; }
  [[nodiscard]] Operand input(size_t at) const {
    return at < inputs.size() ? inputs[at] : Operand();
  }
  [[nodiscard]] std::int64_t number(size_t at) const {
    return at < numbers.size() ? numbers[at] : 0;
  }

  [[nodiscard]] Address next() const { return address + kInstructionSize; }
  [[nodiscard]] bool hasPlace() const { return form >= Form::Load && form <= Form::NarrowTransfer; }
  [[nodiscard]] bool changes(Register id) const;
};

/// None for bytes that are no instruction. Only one thread may decode at a time.
std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address);

}  // namespace cxxtract::reader::arm
