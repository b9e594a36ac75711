#include "stubgen/leaf/stack_code.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/LEB128.h>
#include <llvm/Support/raw_ostream.h>

#include <optional>

namespace cxxtract::leaf {
namespace {

using Kind = Node::Kind;

constexpr unsigned kMostLabelsOrLocals = 255;

bool isStatement(const Node& node) { return node.kind >= Kind::Write; }

/// The JIT inlines by size, so a value with one use stays on the stack and takes no local.
class Writer {
 public:
  Writer(const Graph& graph, unsigned parameters, unsigned blocks)
      : nodes_(graph.nodes()), plans_(nodes_.size()), labels_(blocks) {
    code_ = {static_cast<char>(kVersion), static_cast<char>(parameters)};
    for (unsigned at = 0; at < parameters; ++at) {
      localOf(nodes_[at]);
    }
    for (const Node& node : llvm::reverse(nodes_)) {
      plan(node);
    }
    for (const Node& node : nodes_) {
      if (isStatement(node)) {
        writeStatement(node);
      } else if (plans_[node.index].isSaved) {
        compute(node);
        put(byteOf(Op::Store, node.type), localOf(node));
      }
    }
  }

  std::string take() { return std::move(code_); }

 private:
  struct Plan {
    unsigned uses = 0;
    size_t computedAt = 0;  // the node in whose code this one's stands
    bool isSaved = false;
    std::optional<unsigned> local;
  };

  /// All the node's users have been planned.
  void plan(const Node& node) {
    Plan& own = plans_[node.index];
    if (!isStatement(node) && (own.uses == 0 || node.kind <= Kind::Variable)) {
      return;
    }
    if (isStatement(node) || own.uses > 1 || !canWait(node, own.computedAt)) {
      own.isSaved = !isStatement(node);
      own.computedAt = node.index;
    }
    for (const Node* operand : node.operands) {
      ++plans_[operand->index].uses;
      plans_[operand->index].computedAt = own.computedAt;
    }
  }

  [[nodiscard]] bool canWait(const Node& node, size_t until) const {
    for (size_t at = node.index; at < until; ++at) {
      if (nodes_[at].kind == Kind::Label ||
          (nodes_[at].kind == Kind::Write && node.kind == Kind::Read)) {
        return false;
      }
    }
    return true;
  }

  unsigned localOf(const Node& node) {
    std::optional<unsigned>& local = plans_[node.index].local;
    if (!local) {
      local = locals_;
      locals_ += isWide(node.type) ? 2 : 1;
    }
    return *local;
  }

  void put(char op, unsigned operand) {
    if (operand > kMostLabelsOrLocals) {
      throw NotALeaf();
    }
    code_ += {op, static_cast<char>(operand)};
  }

  void putConstant(Type type, std::uint64_t bits) {
    code_ += byteOf(Op::Constant, type);
    llvm::raw_string_ostream stream(code_);
    llvm::encodeSLEB128(
        isWide(type) ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits), stream);
  }

  void push(const Node& node) {
    if (node.kind == Kind::Variable || plans_[node.index].isSaved) {
      put(byteOf(Op::Load, node.type), localOf(node));
    } else {
      compute(node);
    }
  }

  void compute(const Node& node) {
    if (node.kind == Kind::Constant) {
      putConstant(node.type, node.bits);
    } else if (node.kind == Kind::Test || node.kind == Kind::Select) {
      choose(node);
    } else {
      operate(node);
    }
  }

  void operate(const Node& node) {
    code_ += node.before;
    for (const Node* operand : node.operands) {
      push(*operand);
    }
    code_ += node.after;
  }

  void choose(const Node& node) {
    const unsigned then = labels_++;
    const unsigned end = labels_++;
    if (node.kind == Kind::Test) {
      operate(node);
      put(node.jump, then);
      putConstant(Type::Int, 0);
    } else {
      jumpIf(*node.operands[0], then);
      push(*node.operands[2]);
    }
    put(byteOf(Op::Goto), end);
    put(byteOf(Op::Label), then);
    if (node.kind == Kind::Test) {
      putConstant(Type::Int, 1);
    } else {
      push(*node.operands[1]);
    }
    put(byteOf(Op::Label), end);
  }

  void jumpIf(const Node& condition, unsigned label) {
    if (condition.kind == Kind::Test && !plans_[condition.index].isSaved) {
      operate(condition);
      put(condition.jump, label);
    } else {
      push(condition);
      put(byteOf(Op::IfZero, Test::NotEqual), label);
    }
  }

  void writeStatement(const Node& node) {
    if (node.kind == Kind::Label) {
      put(byteOf(Op::Label), node.target);
    } else if (node.kind != Kind::Jump) {
      operate(node);
      if (node.kind == Kind::Assign) {
        put(byteOf(Op::Store, node.variable->type), localOf(*node.variable));
      }
    } else if (!node.operands.empty()) {
      jumpIf(*node.operands[0], node.target);
    } else if (nodes_[node.index + 1].target != node.target) {  // a label follows
      put(byteOf(Op::Goto), node.target);
    }
  }

  const std::deque<Node>& nodes_;
  std::vector<Plan> plans_;
  unsigned labels_;
  unsigned locals_ = 0;
  std::string code_;
};

}  // namespace

std::string writeStackCode(const Graph& graph, unsigned parameters, unsigned blocks) {
  return Writer(graph, parameters, blocks).take();
}

}  // namespace cxxtract::leaf
