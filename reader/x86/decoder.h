// Decodes an x86-64 instruction with LLVM, and sorts it by what it can do to a pointer.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>

#include "reader/code/operations.h"

namespace cxxtract::reader::x86 {

struct Operand {
  enum class Kind : std::uint8_t { Other, General, Vector, Immediate, Memory };

  Kind kind = Kind::Other;
  Register base = kNoRegister;  // the register itself, or a vector's first lane
  unsigned size = 0;            // of a register, in bytes: 4 for any low part, and 1 for any other
  std::int64_t number = 0;      // an immediate or a displacement
  Register index = kNoRegister;
  unsigned scale = 1;
  bool isInImage = false;  // then `number` is the address
  bool isOfThread = false;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
};

/// Those from Move to CompareExchange work on whole words.
enum class Form : std::uint8_t {
  Unsupported,
  Nothing,
  Stop,
  Return,
  Call,
  Jump,
  Branch,
  Move,
  ConditionalMove,
  LoadAddress,
  Push,
  Pop,
  Leave,
  Add,
  Subtract,
  Increment,
  Mask,
  Compare,
  Exchange,
  CompareExchange,
  NarrowMove,
  NarrowMask,  // as of the low bits of a tagged pointer
  NarrowCompare,
  Test,
  LoadOffset,
  CopyString,
  FillString,
  ExclusiveOr,
  MoveVector,
  MoveLow,
  StoreHigh,
  JoinLows,
  InsertWord,
  Arithmetic,  // gives numbers
  Shuffle,     // anything else: it may move the bits of its inputs to any of its outputs
};

struct Instruction {
  Form form = Form::Unsupported;
  Address address = 0;
  Address next = 0;
  /// The destination first, and only once. A branch has its target as an immediate.
  llvm::SmallVector<Operand, 4> operands;
  unsigned outputCount = 0;  // the registers at the front that it writes
  bool readsFirstOutput = false;
  bool changesFlags = false;
  bool loads = false;
  bool stores = false;
  bool mayTakeLong = false;  // it can repeat, wait, or enter the system
  llvm::SmallVector<Operand, 2> hiddenInputs;
  llvm::SmallVector<Operand, 2> hiddenOutputs;
};

/// None for bytes that are no instruction. Only one thread may decode at a time.
std::optional<Instruction> decode(llvm::ArrayRef<std::uint8_t> bytes, Address address);

}  // namespace cxxtract::reader::x86
