// Adds the instructions inside a block to a graph.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include "stubgen/leaf/lanes.h"

namespace cxxtract::leaf {

/// Every method throws NotALeaf for what has no bytecode.
class Instructions {
 public:
  explicit Instructions(Graph& graph) : graph_(graph), scalars_(graph) {}

  /// Makes variables for a parameter or a phi.
  void declare(const llvm::Value& value);
  void add(const llvm::Instruction& instruction);
  Lanes lanesOf(const llvm::Value* value);
  Scalar scalarOf(const llvm::Value* value) { return lanesOf(value).front(); }

 private:
  Scalar constant(const llvm::Constant* value, const Shape& shape);
  Lanes compute(const llvm::Instruction& instruction);
  Scalar computeLane(const llvm::Instruction& instruction, const Lanes& operands);
  Lanes shuffle(const llvm::ShuffleVectorInst& instruction);
  Scalar address(const llvm::GetElementPtrInst& instruction);
  void addEffect(const llvm::Instruction& instruction);

  Graph& graph_;
  Scalars scalars_;
  llvm::DenseMap<const llvm::Value*, Lanes> values_;
};

}  // namespace cxxtract::leaf
