#include "stubgen/leaf/graph.h"

#include <algorithm>

namespace cxxtract::leaf {
namespace {

using Kind = Node::Kind;

// Beyond this the JIT gains nothing over a call.
constexpr size_t kMostNodes = 1500;

bool isZero(const Node* node) { return node->kind == Kind::Constant && node->bits == 0; }

bool isShift(Op op) { return op >= Op::ShiftLeft && op <= Op::ShiftRightUnsigned; }

std::string withLayout(Op op, Layout layout) { return {byteOf(op), static_cast<char>(layout)}; }

}  // namespace

Node* Graph::add(Node node) {
  if (nodes_.size() == kMostNodes) {
    throw NotALeaf();
  }
  node.index = nodes_.size();
  return &nodes_.emplace_back(std::move(node));
}

Node* Graph::constant(Type type, std::uint64_t bits) {
  return add({.kind = Kind::Constant,
              .type = type,
              .bits = isWide(type) ? bits : static_cast<std::uint32_t>(bits)});
}

Node* Graph::apply(Op op, std::vector<Node*> operands) {
  const Type type = operands[0]->type;
  if (isShift(op)) {
    operands[1] = convert(operands[1], Type::Int);
  }
  return add({.type = type, .operands = std::move(operands), .after = {byteOf(op, type)}});
}

Node* Graph::apply(Op op, Node* left, std::uint64_t right) {
  if (right == 0 && (op == Op::Add || isShift(op))) {
    return left;
  }
  return apply(op, {left, constant(left->type, right)});
}

Node* Graph::call(Method method, Type result, std::vector<Node*> operands) {
  const auto number =
      static_cast<char>(static_cast<int>(method) + (isWide(operands[0]->type) ? 1 : 0));
  return add(
      {.type = result, .operands = std::move(operands), .after = {byteOf(Op::Call), number}});
}

Node* Graph::convert(Node* value, Type to) {
  if (value->type == to) {
    return value;
  }
  if (value->kind == Kind::Constant && value->type == Type::Long && to == Type::Int) {
    return integer(value->bits);
  }
  const int offset =
      (3 * static_cast<int>(value->type)) + static_cast<int>(to) - (to > value->type ? 1 : 0);
  return add({.type = to, .operands = {value}, .after = {byteOf(Op::Convert, offset)}});
}

Node* Graph::test(Test test, Node* left, Node* right, bool ifUnordered) {
  Node node{.kind = Kind::Test, .operands = {left, right}, .jump = byteOf(Op::IfZero, test)};
  if (left->type == Type::Long) {
    node.after = {byteOf(Op::CompareLongs)};
  } else if (left->type != Type::Int) {
    const bool holdsAbove = test == Test::Greater || test == Test::GreaterOrEqual;
    const int nanIsAbove = holdsAbove == ifUnordered ? 1 : 0;
    node.after = {byteOf(Op::CompareFloats, (isWide(left->type) ? 2 : 0) + nanIsAbove)};
  } else if (isZero(right)) {
    node.operands.pop_back();
  } else {
    node.jump = byteOf(Op::IfInts, test);
  }
  return add(std::move(node));
}

Node* Graph::select(Node* condition, Node* then, Node* otherwise) {
  return add({.kind = Kind::Select, .type = then->type, .operands = {condition, then, otherwise}});
}

Node* Graph::read(Layout layout, Node* address) {
  const int type = std::max(0, static_cast<int>(layout) - static_cast<int>(Layout::Int));
  return add({.kind = Kind::Read,
              .type = static_cast<Type>(type),
              .operands = {address},
              .before = withLayout(Op::Memory, layout),
              .after = withLayout(Op::Get, layout)});
}

void Graph::write(Layout layout, Node* address, Node* value) {
  add({.kind = Kind::Write,
       .operands = {address, value},
       .before = withLayout(Op::Memory, layout),
       .after = withLayout(Op::Set, layout)});
}

}  // namespace cxxtract::leaf
