// A leaf as expressions over the JVM's types, in blocks that only jump forward.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "stubgen/leaf/format.h"

namespace cxxtract::leaf {

/// Thrown on meeting something that has no bytecode. The stub is then called as usual.
struct NotALeaf {};

struct Node {
  enum class Kind : std::uint8_t {
    Constant,
    Variable,   // a parameter, or a value that depends on the way into a block
    Operation,  // `before`, the operands, `after`
    Read,       // an operation that must not move past a write
    Test,       // an operation that ends in the jump `jump` if it holds; as a value, 0 or 1
    Select,     // condition, then, else
    Write,      // this and the rest are statements
    Assign,     // its operand to `variable`
    Jump,       // to `target`, if the operand holds or there is none
    Return,
    Label,  // starts the block `target`
  };

  Kind kind = Kind::Operation;
  Type type = Type::Int;
  std::vector<Node*> operands;
  std::string before;
  std::string after;
  std::uint64_t bits = 0;  // of a constant
  char jump = 0;
  unsigned target = 0;
  Node* variable = nullptr;
  size_t index = 0;  // in the graph
};

/// Makes nodes in the order of execution.
class Graph {
 public:
  [[nodiscard]] const std::deque<Node>& nodes() const { return nodes_; }

  Node* add(Node node);
  Node* constant(Type type, std::uint64_t bits);
  Node* integer(std::uint64_t bits) { return constant(Type::Int, bits); }
  Node* variable(Type type) { return add({.kind = Node::Kind::Variable, .type = type}); }

  /// The result has the type of the first operand.
  Node* apply(Op op, std::vector<Node*> operands);
  Node* apply(Op op, Node* left, std::uint64_t right);
  Node* call(Method method, Type result, std::vector<Node*> operands);

  /// As a Java cast does.
  Node* convert(Node* value, Type to);

  /// Integers are compared as signed. `ifUnordered` is the result when a float is NaN.
  Node* test(Test test, Node* left, Node* right, bool ifUnordered = false);
  Node* select(Node* condition, Node* then, Node* otherwise);

  /// A byte or a short comes extended by its sign.
  Node* read(Layout layout, Node* address);
  void write(Layout layout, Node* address, Node* value);

 private:
  std::deque<Node> nodes_;
};

}  // namespace cxxtract::leaf
