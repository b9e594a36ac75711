// Values as lists of scalars, and their bytes in memory.
#pragma once

#include <vector>

#include "stubgen/leaf/scalars.h"

namespace cxxtract::leaf {

/// The elements of a vector; a scalar has one.
using Lanes = std::vector<Scalar>;

struct Shape {
  /// Throws NotALeaf for a type that Java has no equal of.
  explicit Shape(const llvm::Type& of);

  Type type = Type::Long;
  unsigned width = 64;
  unsigned count = 1;
};

/// The same bits, cut up differently.
Lanes reinterpret(Graph& graph, const Lanes& lanes, const Shape& shape);

Lanes readLanes(Graph& graph, Node* address, const Shape& shape);
void writeLanes(Graph& graph, Node* address, const Lanes& lanes);

/// The ranges may overlap.
void copyBytes(Graph& graph, Node* to, Node* from, unsigned size);
void fillBytes(Graph& graph, Node* to, std::uint8_t byte, unsigned size);

}  // namespace cxxtract::leaf
