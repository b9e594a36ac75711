// What a function's code does with pointers, as found by reading it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cxxtract {

/// A function to be read: a stub, or a C function that the binder calls itself.
struct CodeQuestion {
  enum class Operand : std::uint8_t { Pointer, Integer, Float };

  std::vector<Operand> operands;  // a stub's slots, or a C function's parameters
  bool hasResult = true;          // that may be a pointer
  /// For a stub that calls a virtual method: the `typeid` name of its receiver's class.
  std::string virtualClass;
};

/// Who holds a pointer after the call: an operand, by its index, or one of these.
namespace held_by {
inline constexpr int kResult = -1;     // new memory that the result leads to
inline constexpr int kGlobal = -2;     // a global, or memory that one leads to
inline constexpr int kElsewhere = -3;  // memory that came from code out of sight
}  // namespace held_by

/// Where a pointer may go. With no holder and no way out of sight, it is only read.
struct Escape {
  std::set<int> holders;      // never the operand itself
  bool isOutOfSight = false;  // it reaches code that could not be read, or its trail is lost
  bool isReturned = false;    // the result may be it, or point into its object

  [[nodiscard]] bool isOnlyRead() const { return holders.empty() && !isOutOfSight; }
  bool operator==(const Escape&) const = default;
};

/// How fresh memory was allocated, and so how it must be freed.
enum class Allocator : std::uint8_t { New, NewArray, Malloc, Other };

struct OperandFacts {
  Escape pointer;
  /// The words that its object holds. Code does not tell a pointer from a 64-bit number.
  Escape contents;
  /// The byte offsets of the words that `contents.holders` may get; none if they could be any.
  std::optional<std::set<int>> copiedOffsets;
  /// All that those words lead to, such as the characters of a string.
  Escape deepContents;
  bool mayBeFreed = false;  // on some path, by code in sight
  /// The holders among whose contents it is looked for. That it is then removed cannot be proved.
  std::set<int> soughtIn;
  /// Its only way to a global is a store in one variable, which may yet depend on a condition.
  bool isInOneVariable = false;
  /// Set if all that is written through it, as an out parameter, is fresh or null.
  std::optional<Allocator> freshOut;

  bool operator==(const OperandFacts&) const = default;
};

struct CodeFacts {
  std::vector<OperandFacts> operands;  // those of the question
  /// Set if the result is null or the start of memory that the call allocated and nothing holds.
  std::optional<Allocator> freshResult;
  /// Set if the result is null or exactly this operand.
  std::optional<int> resultOperand;
  /// Who may hold a result that the call allocated, as a parent does that a constructor joins.
  std::set<int> resultHolders;
  /// Who may be left pointing at a temporary of the stub, such as a string made for the call.
  std::set<int> temporaryHolders;
  bool isFromMachineCode = false;  // else all was read from source, or is the standard library's

  bool operator==(const CodeFacts&) const = default;
};

}  // namespace cxxtract
