// The few operations that every processor's instructions, and LLVM's IR, are reduced to.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace cxxtract::reader {

/// Within one image.
using Address = std::uint32_t;

/// Holds one word.
using Register = std::uint32_t;

/// Reads as null, and ignores what is written to it.
inline constexpr Register kNoRegister = ~Register{0};

/// As the word of an argument: any on the stack, where it is not known which is meant.
inline constexpr unsigned kStackWords = 38;

struct Operation {
  enum class Code : std::uint8_t {
    Number,        // target = something that is no pointer
    Constant,      // target = number
    Narrow,        // target = the low bits of first, extended
    HasBits,       // target = (first & number) != 0
    Differs,       // target = first != number
    Global,        // target = somewhere in global memory
    Unknown,       // target = anything
    AddressOf,     // target = the address `number` of the image
    PageOf,        // the same, for a page to which the rest of an address is yet to be added
    Local,         // target = the local variable `number`
    Copy,          // target = first + number
    Either,        // target = first or second
    Add,           // target = somewhere in the object of first, or of second
    Subtract,      // target = first - second
    Scramble,      // target = bits of first and second, from which a pointer might be restored
    Load,          // target = *(first + number)
    Store,         // *(first + number) = second
    MayStore,      // the same, but the old value may stay
    CopyMemory,    // any number of words from *second to *first
    TableEntry,    // target = an entry of the jump table at first
    Compare,       // first with second
    Call,          // target, second = first(...), as `Block::calls[number]` describes
    Branch,        // may go on at the address `number`
    BranchIf,      // goes on there if first is not zero
    BranchUnless,  // goes on there if first is zero
    Jump,          // to first: a case of a switch, or a tail call; `number` is its own address
    Return,        // first, second
    GiveUp,        // what happens here is not understood
  };

  Code code = Code::GiveUp;
  Register target = kNoRegister;
  Register first = kNoRegister;
  Register second = kNoRegister;
  std::int32_t number = 0;
};

/// Where an exception from a call arrives.
struct Landing {
  Address pad = 0;               // 0 if it leaves the function
  std::int32_t poppedBytes = 0;  // the arguments that the unwinder takes off the stack
};

struct Call {
  Address site = 0;  // tells its allocations from those of other calls
  Landing landing;
  /// The compiler saw the callee, so it may rely on registers that the callee does not touch.
  bool isLocal = false;
  /// In IR, by word. Machine code has them where the convention says.
  std::vector<Register> arguments;
  /// Set if the callee is at this offset in the vtable of the function's own first argument.
  std::optional<std::int32_t> virtualOffset;
};

/// Is entered only at its start. Nothing follows it but what it branches to.
struct Block {
  std::vector<Operation> operations;
  std::vector<Call> calls;
};

/// How a function begins.
struct Entry {
  Register registerCount = 0;
  Register temporaryCount = 0;      // further registers, which hold nothing between blocks
  std::vector<Register> arguments;  // by word
  /// Machine code has one. IR has locals instead, and its operations come in no order.
  Register stackPointer = kNoRegister;
};

}  // namespace cxxtract::reader
