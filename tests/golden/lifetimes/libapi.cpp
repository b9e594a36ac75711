#include "api.hpp"

Node::Node(Node* parent) : peer_(parent) {}
Node::~Node() {}
void Node::setPeer(Node* peer) { peer_ = peer; }
void Node::addChild(Node* child) { children_[count_++] = child; }
void Node::removeChild(Node* child) {
  for (int i = 0; i < count_; ++i) {
    if (children_[i] == child) children_[i] = children_[--count_];
  }
}
void Node::openFromMemory(const void* data, std::size_t) { data_ = data; }
const Node& Node::either(const Node& other) const { return other; }
Node* Node::child(int) { return nullptr; }
const char* Node::data() const { return nullptr; }
std::size_t Node::size() const { return 0; }
Node* Node::clone() const { return nullptr; }
void Node::take(Node*) {}
void Node::drop(Node*) {}
const int* Node::cells(int) const { return nullptr; }
void fill(double*, int, int&) {}
void join(Node**, std::size_t) {}
