// LLVM's scalar operations in terms of the JVM's.
#pragma once

#include <llvm/IR/InstrTypes.h>

#include "stubgen/leaf/graph.h"

namespace cxxtract::leaf {

/// An integer of up to 32 bits is an `int`, and a wider one a `long`. Its spare bits are zero.
struct Scalar {
  Node* node = nullptr;
  unsigned width = 0;

  [[nodiscard]] bool isFloating() const { return node->type >= Type::Float; }
};

constexpr Type integerType(unsigned width) { return width <= 32 ? Type::Int : Type::Long; }

/// Every method throws NotALeaf for an operation that it does not know.
class Scalars {
 public:
  explicit Scalars(Graph& graph) : graph_(graph) {}

  Scalar binary(unsigned opcode, Scalar left, Scalar right);
  Scalar compare(llvm::CmpInst::Predicate predicate, Scalar left, Scalar right);
  Scalar cast(unsigned opcode, Scalar value, Type type, unsigned width);

  /// C++ leaves a value out of range undefined. We answer as the processor does: AArch64 saturates.
  Scalar floatToInteger(Node* value, unsigned width, bool isSigned, bool saturates);

  /// Clears the spare bits of a node of any integer type.
  Scalar truncate(Node* node, unsigned width);

  /// Drops high bits or adds zeros.
  Scalar resize(Scalar value, unsigned width);
  Node* signExtend(Scalar value, Type type);

  Scalar toBits(Scalar value);
  Scalar fromBits(Scalar bits, Type type);

 private:
  Node* compareFloats(llvm::CmpInst::Predicate predicate, Node* left, Node* right);
  Node* floatToSigned(Node* value, Type type);
  Node* floatToUnsignedLong(Node* value);
  Node* saturateUnsigned(Node* value, unsigned width);
  Node* unsignedLongToFloat(Node* value, Type type);
  Node* powerOfTwo(int exponent);

  Graph& graph_;
};

}  // namespace cxxtract::leaf
