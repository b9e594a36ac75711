#pragma once
#include <cstddef>

class Node {
 public:
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  explicit Node(Node* parent);
  ~Node();

  void setPeer(Node* peer);
  void addChild(Node* child);
  void removeChild(Node* child);
  void openFromMemory(const void* data, std::size_t size);
  void watch(const Node& other) { peer_ = &other; }
  bool resembles(const Node& other) const { return peer_ == other.peer_; }
  const Node& either(const Node& other [[clang::lifetimebound]]) const;
  Node* child(int index);

  const char* data() const;
  std::size_t size() const;
  int operator[](std::size_t index) const { return cells_[index]; }

  // rules.toml speaks of these.
  Node* clone() const;
  void take(Node* child);
  void drop(Node* child);
  const int* cells(int rows) const;

 private:
  const Node* peer_;
  const void* data_;
  int* cells_;
  Node* children_[8];
  int count_ = 0;
};

void fill(double* values, int count, int& filled);
void join(Node** nodes, std::size_t nodeCount);
