#include "stubgen/leaf/scalars.h"

#include <bit>
#include <cmath>

namespace cxxtract::leaf {
namespace {

using llvm::CmpInst;
using llvm::Instruction;

unsigned widthOf(Type type) { return isWide(type) ? 64 : 32; }

Test testOf(CmpInst::Predicate predicate) {
  switch (predicate) {
    case CmpInst::ICMP_EQ:
    case CmpInst::FCMP_OEQ:
      return Test::Equal;
    case CmpInst::ICMP_NE:
    case CmpInst::FCMP_ONE:
      return Test::NotEqual;
    case CmpInst::ICMP_SLT:
    case CmpInst::ICMP_ULT:
    case CmpInst::FCMP_OLT:
      return Test::Less;
    case CmpInst::ICMP_SLE:
    case CmpInst::ICMP_ULE:
    case CmpInst::FCMP_OLE:
      return Test::LessOrEqual;
    case CmpInst::ICMP_SGT:
    case CmpInst::ICMP_UGT:
    case CmpInst::FCMP_OGT:
      return Test::Greater;
    case CmpInst::ICMP_SGE:
    case CmpInst::ICMP_UGE:
    case CmpInst::FCMP_OGE:
      return Test::GreaterOrEqual;
    default:
      throw NotALeaf();
  }
}

}  // namespace

Scalar Scalars::truncate(Node* node, unsigned width) {
  node = graph_.convert(node, integerType(width));
  if (width < widthOf(node->type)) {
    node = graph_.apply(Op::And, node, llvm::maskTrailingOnes<std::uint64_t>(width));
  }
  return {node, width};
}

Scalar Scalars::resize(Scalar value, unsigned width) {
  if (width < value.width) {
    return truncate(value.node, width);
  }
  Node* node = graph_.convert(value.node, integerType(width));
  return {value.width == 32 && width > 32 ? graph_.apply(Op::And, node, UINT32_MAX) : node, width};
}

Node* Scalars::signExtend(Scalar value, Type type) {
  const unsigned spare = widthOf(value.node->type) - value.width;
  return graph_.convert(
      graph_.apply(Op::ShiftRight, graph_.apply(Op::ShiftLeft, value.node, spare), spare), type);
}

Scalar Scalars::toBits(Scalar value) {
  if (!value.isFloating()) {
    return value;
  }
  return {graph_.call(Method::ToBits, integerType(value.width), {value.node}), value.width};
}

Scalar Scalars::fromBits(Scalar bits, Type type) {
  return {type < Type::Float ? bits.node : graph_.call(Method::FromBits, type, {bits.node}),
          bits.width};
}

Scalar Scalars::binary(unsigned opcode, Scalar left, Scalar right) {
  const Type type = left.node->type;
  const auto exact = [&](Op op) {
    return Scalar{graph_.apply(op, {left.node, right.node}), left.width};
  };
  const auto wrapping = [&](Op op) { return truncate(exact(op).node, left.width); };
  const auto signedly = [&](Op op, Node* other) {
    return truncate(graph_.apply(op, {signExtend(left, type), other}), left.width);
  };
  const auto unsignedly = [&](Method method) {
    return Scalar{graph_.call(method, type, {left.node, right.node}), left.width};
  };
  switch (opcode) {
    case Instruction::FAdd:
      return exact(Op::Add);
    case Instruction::FSub:
      return exact(Op::Subtract);
    case Instruction::FMul:
      return exact(Op::Multiply);
    case Instruction::FDiv:
      return exact(Op::Divide);
    case Instruction::And:
      return exact(Op::And);
    case Instruction::Or:
      return exact(Op::Or);
    case Instruction::Xor:
      return exact(Op::Xor);
    case Instruction::LShr:
      return exact(Op::ShiftRightUnsigned);
    case Instruction::Add:
      return wrapping(Op::Add);
    case Instruction::Sub:
      return wrapping(Op::Subtract);
    case Instruction::Mul:
      return wrapping(Op::Multiply);
    case Instruction::Shl:
      return wrapping(Op::ShiftLeft);
    case Instruction::AShr:
      return signedly(Op::ShiftRight, right.node);
    case Instruction::SDiv:
      return signedly(Op::Divide, signExtend(right, type));
    case Instruction::SRem:
      return signedly(Op::Remainder, signExtend(right, type));
    case Instruction::UDiv:
      return unsignedly(Method::DivideUnsigned);
    case Instruction::URem:
      return unsignedly(Method::RemainderUnsigned);
    default:
      throw NotALeaf();
  }
}

Scalar Scalars::compare(CmpInst::Predicate predicate, Scalar left, Scalar right) {
  if (left.isFloating()) {
    return {compareFloats(predicate, left.node, right.node), 1};
  }
  const Type type = left.node->type;
  const Test test = testOf(predicate);
  if (CmpInst::isSigned(predicate)) {
    return {graph_.test(test, signExtend(left, type), signExtend(right, type)), 1};
  }
  if (CmpInst::isUnsigned(predicate) && left.width == widthOf(type)) {
    Node* order = graph_.call(Method::CompareUnsigned, Type::Int, {left.node, right.node});
    return {graph_.test(test, order, graph_.integer(0)), 1};
  }
  return {graph_.test(test, left.node, right.node), 1};
}

Node* Scalars::compareFloats(CmpInst::Predicate predicate, Node* left, Node* right) {
  switch (predicate) {
    case CmpInst::FCMP_ORD:
      return graph_.apply(
          Op::And, {graph_.test(Test::Equal, left, left), graph_.test(Test::Equal, right, right)});
    case CmpInst::FCMP_ONE:
      return graph_.apply(
          Op::Or, {graph_.test(Test::Less, left, right), graph_.test(Test::Greater, left, right)});
    case CmpInst::FCMP_UNO:
    case CmpInst::FCMP_UEQ:
      return graph_.apply(Op::Xor,
                          compareFloats(CmpInst::getInversePredicate(predicate), left, right), 1);
    default:
      return graph_.test(testOf(CmpInst::getOrderedPredicate(predicate)), left, right,
                         CmpInst::isUnordered(predicate));
  }
}

Node* Scalars::powerOfTwo(int exponent) {
  return graph_.constant(Type::Double, std::bit_cast<std::uint64_t>(std::ldexp(1.0, exponent)));
}

Scalar Scalars::floatToInteger(Node* value, unsigned width, bool isSigned, bool saturates) {
  // Any other unsigned type goes through the signed one that holds it.
  const bool isFullUnsigned = !isSigned && (width == 64 || (saturates && width == 32));
  if (isFullUnsigned) {
    return truncate(saturates ? saturateUnsigned(value, width) : floatToUnsignedLong(value), width);
  }
  const Type type = integerType(isSigned ? width : width + 1);
  return truncate(saturates ? graph_.convert(value, type) : floatToSigned(value, type), width);
}

Node* Scalars::saturateUnsigned(Node* value, unsigned width) {
  Node* exact = graph_.convert(value, Type::Double);
  Node* isPositive = graph_.test(Test::Greater, exact, graph_.constant(Type::Double, 0));
  Node* isTooLarge = graph_.test(Test::GreaterOrEqual, exact, powerOfTwo(static_cast<int>(width)));
  Node* inRange = width == 64 ? floatToUnsignedLong(exact) : graph_.convert(exact, Type::Long);
  return graph_.select(isTooLarge, graph_.constant(Type::Long, UINT64_MAX),
                       graph_.select(isPositive, inRange, graph_.constant(Type::Long, 0)));
}

/// Where Java saturates, x86-64 gives the least integer.
Node* Scalars::floatToSigned(Node* value, Type type) {
  const int top = static_cast<int>(widthOf(type)) - 1;
  Node* exact = graph_.convert(value, Type::Double);
  return graph_.select(graph_.test(Test::Less, exact, powerOfTwo(top)), graph_.convert(exact, type),
                       graph_.constant(type, std::uint64_t{1} << top));
}

Node* Scalars::floatToUnsignedLong(Node* value) {
  Node* low = floatToSigned(value, Type::Long);
  Node* excess = graph_.apply(Op::Subtract, {graph_.convert(value, Type::Double), powerOfTwo(63)});
  Node* isHigh = graph_.apply(Op::ShiftRight, low, 63);
  return graph_.apply(Op::Or,
                      {low, graph_.apply(Op::And, {floatToSigned(excess, Type::Long), isHigh})});
}

/// Halving keeps the lowest bit, so that the result is rounded only once.
Node* Scalars::unsignedLongToFloat(Node* value, Type type) {
  Node* half = graph_.convert(graph_.apply(Op::Or, {graph_.apply(Op::ShiftRightUnsigned, value, 1),
                                                    graph_.apply(Op::And, value, 1)}),
                              type);
  return graph_.select(graph_.test(Test::Less, value, graph_.constant(Type::Long, 0)),
                       graph_.apply(Op::Add, {half, half}), graph_.convert(value, type));
}

Scalar Scalars::cast(unsigned opcode, Scalar value, Type type, unsigned width) {
  switch (opcode) {
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::PtrToInt:
    case Instruction::PtrToAddr:
    case Instruction::IntToPtr:
      return resize(value, width);
    case Instruction::SExt:
      return truncate(signExtend(value, type), width);
    case Instruction::FPExt:
    case Instruction::FPTrunc:
      return {graph_.convert(value.node, type), width};
    case Instruction::SIToFP:
      return {graph_.convert(signExtend(value, value.node->type), type), width};
    case Instruction::UIToFP:
      return {value.width == 64 ? unsignedLongToFloat(value.node, type)
                                : graph_.convert(resize(value, value.width + 1).node, type),
              width};
    default:
      throw NotALeaf();
  }
}

}  // namespace cxxtract::leaf
