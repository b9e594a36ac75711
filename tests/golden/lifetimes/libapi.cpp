#include "api.hpp"

Node::Node(Node*) {}
Node::~Node() {}
void Node::setPeer(Node*) {}
void Node::addChild(Node*) {}
void Node::removeChild(Node*) {}
void Node::openFromMemory(const void*, std::size_t) {}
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
