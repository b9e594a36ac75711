#include "stubgen/leaf/encoder.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Module.h>

#include "stubgen/leaf/instructions.h"
#include "stubgen/leaf/stack_code.h"

namespace cxxtract {
namespace leaf {
namespace {

using Kind = Node::Kind;

class Encoder {
 public:
  std::string encode(const llvm::Function& stub) {
    for (const llvm::Argument& parameter : stub.args()) {
      instructions_.declare(parameter);
    }
    const llvm::ReversePostOrderTraversal<const llvm::Function*> order(&stub);
    for (const llvm::BasicBlock* block : order) {
      labels_.try_emplace(block, labels_.size());
      for (const llvm::PHINode& phi : block->phis()) {
        instructions_.declare(phi);
      }
    }
    for (const llvm::BasicBlock* block : order) {
      graph_.add({.kind = Kind::Label, .target = labels_[block]});
      for (auto at = block->getFirstNonPHIIt(); !at->isTerminator(); ++at) {
        instructions_.add(*at);
      }
      assignPhis(*block);
      leave(*block->getTerminator());
    }
    return writeStackCode(graph_, stub.arg_size(), labels_.size());
  }

 private:
  /// With no loops, assigning for a way that is then not taken does no harm.
  void assignPhis(const llvm::BasicBlock& block) {
    llvm::SmallPtrSet<const llvm::BasicBlock*, 4> done;
    for (const llvm::BasicBlock* next : llvm::successors(&block)) {
      if (labels_[next] <= labels_[&block]) {
        throw NotALeaf();
      }
      if (!done.insert(next).second) {
        continue;
      }
      for (const llvm::PHINode& phi : next->phis()) {
        const Lanes values = instructions_.lanesOf(phi.getIncomingValueForBlock(&block));
        const Lanes variables = instructions_.lanesOf(&phi);
        for (const auto [variable, value] : llvm::zip(variables, values)) {
          graph_.add({.kind = Kind::Assign, .operands = {value.node}, .variable = variable.node});
        }
      }
    }
  }

  void jump(const llvm::BasicBlock* to, std::vector<Node*> condition = {}) {
    graph_.add({.kind = Kind::Jump, .operands = std::move(condition), .target = labels_[to]});
  }

  void leave(const llvm::Instruction& last) {
    const auto node = [&](const llvm::Value* value) { return instructions_.scalarOf(value).node; };
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&last)) {
      if (branch->isConditional()) {
        jump(branch->getSuccessor(0), {node(branch->getCondition())});
      }
      jump(branch->getSuccessor(branch->getNumSuccessors() - 1));
    } else if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&last)) {
      Node* value = node(choice->getCondition());
      for (const auto& option : choice->cases()) {
        jump(option.getCaseSuccessor(),
             {graph_.test(Test::Equal, value, node(option.getCaseValue()))});
      }
      jump(choice->getDefaultDest());
    } else if (llvm::isa<llvm::ReturnInst>(last)) {
      finish(node(last.getOperand(0)));
    } else if (llvm::isa<llvm::UnreachableInst>(last)) {
      finish(graph_.constant(Type::Long, 0));
    } else {
      throw NotALeaf();
    }
  }

  void finish(Node* result) {
    graph_.add({.kind = Kind::Return, .operands = {result}, .after = {byteOf(Op::Return)}});
  }

  Graph graph_;
  Instructions instructions_{graph_};
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> labels_;
};

bool hasOnlySlots(const llvm::Function& stub) {
  return !stub.isVarArg() &&
         llvm::all_of(stub.getFunctionType()->subtypes(), [](const llvm::Type* type) {
           return type->isPointerTy() || type->isIntegerTy(64);
         });
}

}  // namespace
}  // namespace leaf

std::string encodeLeaf(const llvm::Function& stub) {
  try {
    return leaf::hasOnlySlots(stub) ? leaf::Encoder().encode(stub) : "";
  } catch (const leaf::NotALeaf&) {
    return "";
  }
}

}  // namespace cxxtract
