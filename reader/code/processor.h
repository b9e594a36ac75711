// All that differs from one processor, or one calling convention, to another.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <array>
#include <memory>
#include <vector>

#include "reader/code/image.h"

namespace cxxtract::reader {

/// How an argument is passed, once the compiler has split it and added the hidden ones.
struct Passing {
  enum class Kind : std::uint8_t { Integer, Float, Memory, ResultAddress };

  Kind kind = Kind::Integer;
  unsigned size = kWordSize;
  unsigned alignment = kWordSize;
  unsigned floatCount = 1;  // the registers that an array of floats takes
};

/// Arguments are numbered in words: first the registers that can hold a pointer, then the stack.
struct Convention {
  std::vector<Register> argumentRegisters;
  std::array<Register, 2> resultRegisters;
  std::vector<Register> scratchRegisters;  // those that a call may change
  std::int32_t returnAddressSize = 0;      // what a call puts on the stack
  std::int32_t homeSize = 0;               // above that, for the callee to put its registers in
  /// The word that says where a large result goes, if that is not the first argument.
  std::optional<unsigned> resultAddressWord;
  /// A `va_list` points past the registers that its function saved, and counts back from there.
  bool countsVariadicsBack = false;
  /// The first word of each argument; none for one that is in a register for floats.
  std::vector<std::optional<unsigned>> (*place)(llvm::ArrayRef<Passing> arguments) = nullptr;
};

enum class Relocation : std::uint8_t {
  Other,
  Absolute,      // a word: the symbol plus the addend
  Relative,      // a word: the image's base plus the addend
  Distance,      // 32 bits, from the place to the symbol
  SlotDistance,  // 32 bits, from the place to a word that holds the symbol's address
  // Bits of an instruction, which go into `Image::references`.
  Reference,         // to the symbol
  SlotReference,     // to a word that holds the symbol's address
  UnknownReference,  // to something else, such as a variable of a thread
};

struct Processor {
  Convention convention;
  unsigned elfMachine = 0;   // 0 if its files are not ELF
  unsigned coffMachine = 0;  // 0 if they are not PE and COFF
  Relocation (*elfRelocation)(unsigned type) = nullptr;
  std::unique_ptr<Lifter> (*makeLifter)(Image& image) = nullptr;
};

}  // namespace cxxtract::reader
