#include "stubgen/leaf/instructions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "stubgen/leaf/intrinsics.h"

namespace cxxtract::leaf {
namespace {

using llvm::cast;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

constexpr unsigned kLongestCopy = 128;

unsigned constantBelow(const llvm::Value* value, unsigned limit) {
  const auto* constant = dyn_cast<llvm::ConstantInt>(value);
  if (constant == nullptr || constant->getValue().uge(limit)) {
    throw NotALeaf();
  }
  return constant->getZExtValue();
}

/// Under -ffast-math the machine code is free to give other results than the IR.
bool isInexact(const Instruction& instruction) {
  return isa<llvm::FPMathOperator>(instruction) &&
         (instruction.hasAllowReassoc() || instruction.hasAllowContract() ||
          instruction.hasAllowReciprocal() || instruction.hasApproxFunc());
}

llvm::Intrinsic::ID intrinsicOf(const llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  // It stays a call only so that it can set errno.
  const bool isSquareRoot = callee != nullptr && callee->isDeclaration() && !call.isNoBuiltin() &&
                            (callee->getName() == "sqrt" || callee->getName() == "sqrtf");
  return isSquareRoot ? llvm::Intrinsic::sqrt : call.getIntrinsicID();
}

}  // namespace

void Instructions::declare(const llvm::Value& value) {
  const Shape shape(*value.getType());
  for (unsigned at = 0; at < shape.count; ++at) {
    values_[&value].push_back({graph_.variable(shape.type), shape.width});
  }
}

Lanes Instructions::lanesOf(const llvm::Value* value) {
  const auto* whole = dyn_cast<llvm::Constant>(value);
  if (whole == nullptr) {
    return values_.at(value);
  }
  const Shape shape(*value->getType());
  Lanes lanes;
  for (unsigned at = 0; at < shape.count; ++at) {
    lanes.push_back(
        constant(value->getType()->isVectorTy() ? whole->getAggregateElement(at) : whole, shape));
  }
  return lanes;
}

/// Any value will do for undef and poison.
Scalar Instructions::constant(const llvm::Constant* value, const Shape& shape) {
  std::uint64_t bits = 0;
  if (const auto* integer = llvm::dyn_cast_if_present<llvm::ConstantInt>(value)) {
    bits = integer->getZExtValue();
  } else if (const auto* floating = llvm::dyn_cast_if_present<llvm::ConstantFP>(value)) {
    bits = floating->getValue().bitcastToAPInt().getZExtValue();
  } else if (!llvm::isa_and_present<llvm::UndefValue, llvm::ConstantPointerNull>(value)) {
    throw NotALeaf();
  }
  return {graph_.constant(shape.type, bits), shape.width};
}

void Instructions::add(const Instruction& instruction) {
  if (instruction.isVolatile() || instruction.isAtomic() || isInexact(instruction)) {
    throw NotALeaf();
  }
  if (instruction.getType()->isVoidTy()) {
    addEffect(instruction);
  } else {
    Lanes lanes = compute(instruction);
    values_[&instruction] = std::move(lanes);
  }
}

void Instructions::addEffect(const Instruction& instruction) {
  if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
    writeLanes(graph_, scalarOf(store->getPointerOperand()).node,
               lanesOf(store->getValueOperand()));
  } else if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&instruction)) {
    Node* to = scalarOf(copy->getRawDest()).node;
    copyBytes(graph_, to, scalarOf(copy->getRawSource()).node,
              constantBelow(copy->getLength(), kLongestCopy + 1));
  } else if (const auto* fill = dyn_cast<llvm::MemSetInst>(&instruction)) {
    fillBytes(graph_, scalarOf(fill->getRawDest()).node,
              constantBelow(fill->getValue(), UINT8_MAX + 1),
              constantBelow(fill->getLength(), kLongestCopy + 1));
  } else if (!isa<llvm::AssumeInst, llvm::NoAliasScopeDeclInst>(instruction)) {
    throw NotALeaf();
  }
}

Lanes Instructions::compute(const Instruction& instruction) {
  const Shape shape(*instruction.getType());
  const auto operand = [&](unsigned at) { return lanesOf(instruction.getOperand(at)); };
  switch (instruction.getOpcode()) {
    case Instruction::Load:
      return readLanes(graph_, operand(0)[0].node, shape);
    case Instruction::GetElementPtr:
      return {address(cast<llvm::GetElementPtrInst>(instruction))};
    case Instruction::BitCast:
      return reinterpret(graph_, operand(0), shape);
    case Instruction::ShuffleVector:
      return shuffle(cast<llvm::ShuffleVectorInst>(instruction));
    case Instruction::ExtractElement: {
      const Lanes lanes = operand(0);
      return {lanes[constantBelow(instruction.getOperand(1), lanes.size())]};
    }
    case Instruction::InsertElement: {
      Lanes lanes = operand(0);
      lanes[constantBelow(instruction.getOperand(2), lanes.size())] = operand(1)[0];
      return lanes;
    }
    default:
      break;
  }
  const auto* call = dyn_cast<llvm::CallInst>(&instruction);
  std::vector<Lanes> byLane(shape.count);
  for (const llvm::Use& use : call != nullptr ? call->args() : instruction.operands()) {
    const Lanes lanes = lanesOf(use);
    for (unsigned at = 0; at < shape.count; ++at) {
      byLane[at].push_back(lanes[at % lanes.size()]);
    }
  }
  Lanes result;
  for (const Lanes& operands : byLane) {
    result.push_back(computeLane(instruction, operands));
  }
  return result;
}

Scalar Instructions::computeLane(const Instruction& instruction, const Lanes& operands) {
  const Shape shape(*instruction.getType());
  if (instruction.isBinaryOp()) {
    return scalars_.binary(instruction.getOpcode(), operands[0], operands[1]);
  }
  if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
    return scalars_.floatToInteger(operands[0].node, shape.width,
                                   isa<llvm::FPToSIInst>(instruction),
                                   instruction.getModule()->getTargetTriple().isAArch64());
  }
  if (instruction.isCast()) {
    return scalars_.cast(instruction.getOpcode(), operands[0], shape.type, shape.width);
  }
  switch (instruction.getOpcode()) {
    case Instruction::ICmp:
    case Instruction::FCmp:
      return scalars_.compare(cast<llvm::CmpInst>(instruction).getPredicate(), operands[0],
                              operands[1]);
    case Instruction::Select:
      return {graph_.select(operands[0].node, operands[1].node, operands[2].node), shape.width};
    case Instruction::FNeg:
      return {graph_.apply(Op::Negate, {operands[0].node}), shape.width};
    case Instruction::Freeze:
      return operands[0];
    case Instruction::Call:
      return lowerIntrinsic(graph_, intrinsicOf(cast<llvm::CallInst>(instruction)), operands,
                            shape.width);
    default:
      throw NotALeaf();
  }
}

Lanes Instructions::shuffle(const llvm::ShuffleVectorInst& instruction) {
  Lanes both = lanesOf(instruction.getOperand(0));
  llvm::append_range(both, lanesOf(instruction.getOperand(1)));
  Lanes result;
  for (const int from : instruction.getShuffleMask()) {
    result.push_back(both[std::max(from, 0)]);
  }
  return result;
}

Scalar Instructions::address(const llvm::GetElementPtrInst& instruction) {
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> indices;
  llvm::APInt offset(64, 0);
  if (instruction.getType()->isVectorTy() ||
      !instruction.collectOffset(instruction.getDataLayout(), 64, indices, offset)) {
    throw NotALeaf();
  }
  Node* sum = scalarOf(instruction.getPointerOperand()).node;
  for (const auto& [index, stride] : indices) {
    Node* wide = scalars_.signExtend(scalarOf(index), Type::Long);
    sum = graph_.apply(Op::Add, {sum, graph_.apply(Op::Multiply, wide, stride.getZExtValue())});
  }
  return {graph_.apply(Op::Add, sum, offset.getZExtValue()), 64};
}

}  // namespace cxxtract::leaf
