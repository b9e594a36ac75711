// The instructions of a leaf's compact form, which docs/bytecode.md describes.
#pragma once

#include <cstdint>

namespace cxxtract::leaf {

constexpr std::uint8_t kVersion = 1;

/// The JVM's types, in the order of its families of instructions.
enum class Type : std::uint8_t { Int, Long, Float, Double };

/// How a value lies in memory.
enum class Layout : std::uint8_t { Byte, Short, Int, Long, Float, Double };

/// Up to `Return` the numbers are the JVM's. The first of a family stands for all: add the type.
enum class Op : std::uint8_t {
  Constant = 1,
  Load = 21,
  Store = 54,
  Add = 96,
  Subtract = 100,
  Multiply = 104,
  Divide = 108,
  Remainder = 112,
  Negate = 116,
  ShiftLeft = 120,
  ShiftRight = 122,
  ShiftRightUnsigned = 124,
  And = 126,
  Or = 128,
  Xor = 130,
  Convert = 133,  // i2l, the first of three conversions from each type
  CompareLongs = 148,
  CompareFloats = 149,  // fcmpl, fcmpg, dcmpl, dcmpg
  IfZero = 153,         // add a Test
  IfInts = 159,         // add a Test
  Goto = 167,
  Return = 173,
  Label = 224,
  Call = 225,
  Memory = 226,
  Get = 227,
  Set = 228,
};

/// In the order of the JVM's conditional jumps.
enum class Test : std::uint8_t { Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual };

/// Methods of the JDK. Each has two numbers: for `int` or `float`, then for `long` or `double`.
enum class Method : std::uint8_t {
  ToBits = 0,
  FromBits = 2,
  CompareUnsigned = 4,
  DivideUnsigned = 6,
  RemainderUnsigned = 8,
  BitCount = 10,
  LeadingZeros = 12,
  TrailingZeros = 14,
  ReverseBytes = 16,
  Abs = 18,
  CopySign = 20,
  Sqrt = 22,  // these four take only a double
  Floor = 24,
  Ceil = 26,
  Rint = 28,
};

constexpr bool isWide(Type type) { return type == Type::Long || type == Type::Double; }

template <typename Offset = int>
constexpr char byteOf(Op op, Offset offset = {}) {
  return static_cast<char>(static_cast<int>(op) + static_cast<int>(offset));
}

}  // namespace cxxtract::leaf
