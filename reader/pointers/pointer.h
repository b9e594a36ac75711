// What a word may hold, in terms of a function's arguments and allocations.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <compare>
#include <cstdint>

#include "model/code_facts.h"
#include "reader/code/operations.h"

namespace cxxtract::reader {

/// Stands for one or more objects.
struct Node {
  enum class Kind : std::uint8_t {
    Argument,  // what the argument `word` points at
    Field,     // what the word at offset `index` of that points at, at any time during the call
    Deep,      // all that can be reached from there
    Heap,      // what the allocation `index` gave; `word` is its Allocator
    Local,     // the variable `index` of IR
    Frame,     // the stack of machine code
    Image,     // the image `index`; `word` is kInertData, kPage or else 0
    Table,     // no object: an entry of a jump table in the image `index`
    Inert,     // code, text or a vtable, which leads to nothing that can be written
    Global,    // with `word` 1, as a place: a variable of the image `index`, by its address
    Unknown,
    Number,  // no object
  };
  static constexpr std::uint16_t kAnyField = 0xFFFF;
  static constexpr std::uint8_t kInertData = 1;  // it would count as Inert
  static constexpr std::uint8_t kPage = 2;       // which data is meant does not show yet

  Kind kind = Kind::Number;
  std::uint8_t word = 0;
  std::uint16_t index = 0;

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool isInertData() const { return is(Kind::Image) && word == kInertData; }
  /// Only a caller knows what it is.
  [[nodiscard]] bool isSymbolic() const { return kind <= Kind::Deep; }
  /// The function made it, and knows what is in it.
  [[nodiscard]] bool isObject() const { return is(Kind::Heap) || is(Kind::Local); }

  auto operator<=>(const Node&) const = default;
};

struct Pointer {
  enum class Form : std::uint8_t {
    /// Anywhere in the node. A frame does not show where its variables end, so there it means
    /// anywhere from `offset` up.
    Somewhere,
    Exact,
    /// Less the node that `offset` encodes. That is a length if both turn out to be one object.
    Difference,
  };

  Node node;
  Form form = Form::Somewhere;
  std::int32_t offset = 0;
  /// It is here only because parts of memory could not be told apart, or as a number that was
  /// computed from a pointer. That rules out "only read", but is no evidence of "stored".
  bool isVague = false;

  [[nodiscard]] bool is(Node::Kind kind) const { return node.is(kind); }
  [[nodiscard]] bool isExact() const { return form == Form::Exact; }

  auto operator<=>(const Pointer&) const = default;
};

using Pointers = llvm::SmallVector<Pointer, 4>;

inline constexpr Pointer kInert{{Node::Kind::Inert}};
inline constexpr Pointer kGlobal{{Node::Kind::Global}};
inline constexpr Pointer kUnknown{{Node::Kind::Unknown}};
inline constexpr Pointer kNumber{{Node::Kind::Number}};
inline constexpr Pointer kWholeFrame{{Node::Kind::Frame}, Pointer::Form::Somewhere, -(1 << 30)};

constexpr Pointer exactly(Node node, std::int32_t offset = 0) {
  return {node, Pointer::Form::Exact, offset};
}

constexpr Node argumentNode(unsigned word) {
  return {Node::Kind::Argument, static_cast<std::uint8_t>(word < kStackWords ? word : kStackWords)};
}

constexpr Node fieldNode(unsigned word, std::uint16_t offset = Node::kAnyField) {
  return {Node::Kind::Field, static_cast<std::uint8_t>(word), offset};
}

constexpr Node heapNode(Allocator allocator, std::uint16_t index = 0) {
  return {Node::Kind::Heap, static_cast<std::uint8_t>(allocator), index};
}

constexpr Pointer vague(Pointer pointer) {
  pointer.isVague = pointer.node.kind != Node::Kind::Number;
  return pointer;
}

Pointer shifted(Pointer pointer, std::int32_t by);

/// With an unknown amount added.
Pointer blurred(Pointer pointer);

/// What a load gives through a symbolic pointer.
Pointer behind(Pointer pointer);

/// Sorts them, and merges those that are alike where there are many, so that loops end.
void tidy(Pointers& pointers);

}  // namespace cxxtract::reader
