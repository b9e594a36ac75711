#include "stubgen/leaf/lanes.h"

#include <llvm/IR/DerivedTypes.h>

#include <bit>

namespace cxxtract::leaf {
namespace {

/// The widths, in bits, of the fewest accesses that cover `width`.
std::vector<unsigned> accessesFor(unsigned width) {
  if (width % 8 != 0) {
    throw NotALeaf();
  }
  std::vector<unsigned> widths;
  for (; width > 0; width -= widths.back()) {
    widths.push_back(std::min(64U, std::bit_floor(width)));
  }
  return widths;
}

Layout layoutOf(Type type, unsigned width) {
  if (type >= Type::Float) {
    return type == Type::Float ? Layout::Float : Layout::Double;
  }
  return static_cast<Layout>(std::countr_zero(width / 8));
}

/// Takes `width` bits from `offset` on, out of the lanes laid end to end.
Scalar extractBits(Graph& graph, const Lanes& lanes, unsigned offset, unsigned width) {
  Scalars scalars(graph);
  Node* result = nullptr;
  unsigned start = 0;
  for (const Scalar lane : lanes) {
    if (start < offset + width && offset < start + lane.width) {
      const unsigned skipped = offset > start ? offset - start : 0;
      const unsigned place = start + skipped - offset;
      Node* bits = graph.apply(Op::ShiftRightUnsigned, scalars.toBits(lane).node, skipped);
      const Scalar part = scalars.resize({bits, lane.width}, width - place);
      Node* placed = graph.apply(Op::ShiftLeft, scalars.resize(part, width).node, place);
      result = result == nullptr ? placed : graph.apply(Op::Or, {result, placed});
    }
    start += lane.width;
  }
  return {result, width};
}

Lanes readParts(Graph& graph, Node* address, unsigned offset, Type type, unsigned size) {
  Lanes parts;
  for (const unsigned width : accessesFor(size)) {
    Node* part = graph.read(layoutOf(type, width), graph.apply(Op::Add, address, offset / 8));
    parts.push_back(width < 32 ? Scalars(graph).truncate(part, width) : Scalar{part, width});
    offset += width;
  }
  return parts;
}

}  // namespace

Shape::Shape(const llvm::Type& of) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&of)) {
    count = vector->getNumElements();
  }
  const llvm::Type& scalar = *of.getScalarType();
  if (scalar.isFloatTy()) {
    type = Type::Float;
    width = 32;
  } else if (scalar.isDoubleTy()) {
    type = Type::Double;
  } else if (scalar.isIntegerTy() && scalar.getIntegerBitWidth() <= 64) {
    width = scalar.getIntegerBitWidth();
    type = integerType(width);
  } else if (!scalar.isPointerTy() || scalar.getPointerAddressSpace() != 0) {
    throw NotALeaf();
  }
}

Lanes reinterpret(Graph& graph, const Lanes& lanes, const Shape& shape) {
  Lanes result;
  for (unsigned at = 0; at < shape.count; ++at) {
    result.push_back(Scalars(graph).fromBits(
        extractBits(graph, lanes, at * shape.width, shape.width), shape.type));
  }
  return result;
}

Lanes readLanes(Graph& graph, Node* address, const Shape& shape) {
  Lanes lanes;
  for (unsigned at = 0; at < shape.count; ++at) {
    const Lanes parts = readParts(graph, address, at * shape.width, shape.type, shape.width);
    lanes.push_back(parts.size() == 1 ? parts[0] : extractBits(graph, parts, 0, shape.width));
  }
  return lanes;
}

void writeLanes(Graph& graph, Node* address, const Lanes& lanes) {
  unsigned start = 0;
  for (const Scalar lane : lanes) {
    unsigned offset = 0;
    for (const unsigned width : accessesFor(lane.width)) {
      Node* part = width == lane.width ? lane.node : extractBits(graph, {lane}, offset, width).node;
      graph.write(layoutOf(part->type, width), graph.apply(Op::Add, address, (start + offset) / 8),
                  part);
      offset += width;
    }
    start += lane.width;
  }
}

void copyBytes(Graph& graph, Node* to, Node* from, unsigned size) {
  writeLanes(graph, to, readParts(graph, from, 0, Type::Long, size * 8));
}

void fillBytes(Graph& graph, Node* to, std::uint8_t byte, unsigned size) {
  Lanes parts;
  for (const unsigned width : accessesFor(size * 8)) {
    const std::uint64_t bits = llvm::APInt::getSplat(width, llvm::APInt(8, byte)).getZExtValue();
    parts.push_back({graph.constant(integerType(width), bits), width});
  }
  writeLanes(graph, to, parts);
}

}  // namespace cxxtract::leaf
