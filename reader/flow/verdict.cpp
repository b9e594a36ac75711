#include "reader/flow/verdict.h"

#include <llvm/ADT/STLExtras.h>

#include <limits>

namespace cxxtract::reader {
namespace {

using Kind = Node::Kind;
constexpr int kNoOperand = std::numeric_limits<int>::max();
using Test = llvm::function_ref<bool(Node)>;

std::vector<Passing> passingsOf(const CodeQuestion& question) {
  std::vector<Passing> passings;
  for (const CodeQuestion::Operand operand : question.operands) {
    passings.push_back(
        {operand == CodeQuestion::Operand::Float ? Passing::Kind::Float : Passing::Kind::Integer});
  }
  return passings;
}

class Verdict {
 public:
  Verdict(const Summary& summary, const CodeQuestion& question, const Convention& convention)
      : summary_(summary),
        operands_(question.operands),
        words_(convention.place(passingsOf(question))),
        registerCount_(convention.argumentRegisters.size()),
        result_(question.hasResult ? summary.results[0] : Pointers()) {
    traceAllocations();
  }

  [[nodiscard]] CodeFacts facts() const {
    CodeFacts facts{.isFromMachineCode = summary_.isFromMachineCode};
    for (int operand = 0; operand < std::ssize(operands_); ++operand) {
      facts.operands.push_back(factsOf(operand));
      if (result_.size() == 1 && words_[operand] && *words_[operand] < kStackWords &&
          result_[0] == exactly(argumentNode(*words_[operand]))) {
        facts.resultOperand = operand;
      }
    }
    facts.freshResult = allocatorOf(result_, held_by::kResult);
    for (const Pointer pointer : result_) {
      if (pointer.is(Kind::Heap)) {
        facts.resultHolders.merge(escapeFrom(pointer.node).holders);
      }
    }
    facts.resultHolders.erase(held_by::kResult);
    facts.temporaryHolders =
        escapeOf(kNoOperand, [](Node node) { return node.is(Kind::Local); }).holders;
    return facts;
  }

 private:
  [[nodiscard]] bool isOf(Node node, int operand) const {
    const std::optional<unsigned> word = words_[operand];
    return word && node.isSymbolic() &&
           (node.word == kStackWords ? *word >= registerCount_ : *word == node.word);
  }

  /// Where something goes that is put in a node.
  [[nodiscard]] Escape escapeFrom(Node node) const {
    if (node.is(Kind::Heap)) {
      const auto found = allocations_.find(node);
      return found == allocations_.end() ? Escape() : found->second;
    }
    if (!node.isSymbolic()) {
      return {{node.is(Kind::Global) ? held_by::kGlobal : held_by::kElsewhere}};
    }
    Escape escape;
    for (int operand = 0; operand < std::ssize(operands_); ++operand) {
      if (isOf(node, operand)) {
        escape.holders.insert(operand);
      }
    }
    // A word that is no operand's is one of a variadic function's further arguments.
    escape.isOutOfSight = escape.holders.empty() || llvm::any_of(summary_.lost, [&](Pointer lost) {
                            return lost.node.isSymbolic() && lost.node.word == node.word;
                          });
    return escape;
  }

  /// Where a pointer goes that is put in a place. A vague one is not known to go anywhere.
  [[nodiscard]] Escape escapeThrough(Pointer place, Pointer pointer) const {
    Escape escape = escapeFrom(place.node);
    const bool isVague = pointer.isVague || pointer.form == Pointer::Form::Difference;
    // A number may be an address in disguise, but more often it was only added to one.
    const auto isNumber = [&](int holder) {
      return holder >= 0 && operands_[holder] != CodeQuestion::Operand::Pointer;
    };
    if (std::erase_if(escape.holders, isNumber) > 0 && !isVague) {
      escape.holders.insert(held_by::kElsewhere);
    }
    if (isVague && !pointer.is(Kind::Heap)) {
      std::erase_if(escape.holders,
                    [&](int holder) { return holder >= 0 && isOf(pointer.node, holder); });
      return {.isOutOfSight = !escape.isOnlyRead()};
    }
    if (isVague && place.node.isSymbolic() && escape.holders.empty()) {
      return {};
    }
    if (isVague && escape != Escape{{held_by::kResult}}) {
      return {.isOutOfSight = !escape.isOnlyRead()};
    }
    return escape;
  }

  void traceAllocations() {
    for (const Pointer pointer : result_) {
      if (pointer.is(Kind::Heap)) {
        allocations_[pointer.node].holders.insert(held_by::kResult);
      }
    }
    for (const Pointer pointer : summary_.lost) {
      if (pointer.is(Kind::Heap)) {
        allocations_[pointer.node].isOutOfSight = true;
      }
    }
    for (std::map<Node, Escape> before; before.empty() || before != allocations_;) {
      allocations_[Node()];
      before = allocations_;
      for (const auto& [place, pointers] : summary_.stores) {
        for (const Pointer pointer : pointers) {
          if (pointer.is(Kind::Heap)) {
            include(allocations_[pointer.node], escapeThrough(place, pointer));
          }
        }
      }
    }
  }

  static void include(Escape& escape, Escape more) {
    escape.holders.merge(more.holders);
    escape.isOutOfSight |= more.isOutOfSight;
  }

  [[nodiscard]] Escape escapeOf(int operand, Test test) const {
    const auto passes = [&](Pointer pointer) { return test(pointer.node); };
    Escape escape{.isOutOfSight = llvm::any_of(summary_.lost, passes)};
    for (const auto& [place, pointers] : summary_.stores) {
      for (const Pointer pointer : llvm::make_filter_range(pointers, passes)) {
        include(escape, escapeThrough(place, pointer));
        // What it leads to, such as its parent, may outlive it.
        escape.isOutOfSight |= pointer.is(Kind::Argument) && !place.is(Kind::Argument) &&
                               operand != kNoOperand && isOf(place.node, operand);
      }
    }
    escape.holders.erase(operand);
    escape.isReturned = llvm::any_of(result_, passes) ||
                        (escape.isOutOfSight && llvm::any_of(result_, [](Pointer pointer) {
                           return pointer.is(Kind::Unknown);
                         }));
    return escape;
  }

  /// If the pointers are the starts of allocations of one kind, which only `holder` has.
  [[nodiscard]] std::optional<Allocator> allocatorOf(const Pointers& pointers, int holder) const {
    const auto isFresh = [&](Pointer pointer) {
      return pointer.is(Kind::Heap) && pointer.isExact() && pointer.offset == 0 &&
             pointer.node.word == pointers[0].node.word &&
             escapeFrom(pointer.node) == Escape{{holder}};
    };
    return !pointers.empty() && llvm::all_of(pointers, isFresh)
               ? std::optional(static_cast<Allocator>(pointers[0].node.word))
               : std::nullopt;
  }

  [[nodiscard]] std::optional<Allocator> freshOutOf(int operand) const {
    std::optional<Allocator> allocator;
    for (const auto& [place, pointers] : summary_.stores) {
      if (isOf(place.node, operand)) {
        allocator = allocatorOf(pointers, operand);
        if (!allocator || !place.is(Kind::Argument) || place != exactly(place.node)) {
          // What is then done to the new object shows as a store behind the parameter.
          return std::nullopt;
        }
      }
    }
    const auto isContents = [&](Node node) { return isOf(node, operand) && node.is(Kind::Field); };
    const Escape readBack = escapeOf(operand, isContents);
    return readBack.isOnlyRead() && !readBack.isReturned ? allocator : std::nullopt;
  }

  [[nodiscard]] std::optional<std::set<int>> copiedOffsetsOf(int operand) const {
    std::set<int> offsets;
    for (const auto& [place, pointers] : summary_.stores) {
      for (const Pointer pointer : pointers) {
        if (isOf(pointer.node, operand) && pointer.is(Kind::Field) &&
            llvm::any_of(escapeThrough(place, pointer).holders,
                         [&](int holder) { return holder != operand; })) {
          offsets.insert(pointer.node.index);
        }
      }
    }
    return offsets.contains(Node::kAnyField) ? std::nullopt : std::optional(offsets);
  }

  [[nodiscard]] bool isInOneVariable(int operand) const {
    int variables = 0;
    for (const auto& [place, pointers] : summary_.stores) {
      for (const Pointer pointer : pointers) {
        if (pointer.is(Kind::Argument) && isOf(pointer.node, operand) &&
            escapeThrough(place, pointer).holders.contains(held_by::kGlobal)) {
          if (!place.is(Kind::Global) || !place.isExact()) {
            return false;
          }
          ++variables;
          break;
        }
      }
    }
    return variables == 1;
  }

  [[nodiscard]] OperandFacts factsOf(int operand) const {
    const auto escapeAt = [&](Kind kind) {
      return escapeOf(operand, [&](Node node) { return node.is(kind) && isOf(node, operand); });
    };
    OperandFacts facts{.pointer = escapeAt(Kind::Argument),
                       .contents = escapeAt(Kind::Field),
                       .copiedOffsets = copiedOffsetsOf(operand),
                       .deepContents = escapeAt(Kind::Deep),
                       .isInOneVariable = isInOneVariable(operand),
                       .freshOut = freshOutOf(operand)};
    facts.contents.isOutOfSight |= facts.pointer.isOutOfSight;
    facts.deepContents.isOutOfSight |= facts.contents.isOutOfSight;
    const auto isOperand = [&](Node node) {
      return node.is(Kind::Argument) && isOf(node, operand);
    };
    facts.mayBeFreed = llvm::any_of(summary_.freed, [&](Pointer freed) {
      // A buffer inside it is freed only on a path that cannot be taken.
      return isOperand(freed.node) && freed.offset <= 0 && freed.form != Pointer::Form::Difference;
    });
    for (const auto& [wanted, word] : summary_.sought) {
      if (isOperand(wanted)) {
        facts.soughtIn.merge(escapeFrom(argumentNode(word)).holders);
      }
    }
    return facts;
  }

  const Summary& summary_;
  llvm::ArrayRef<CodeQuestion::Operand> operands_;
  std::vector<std::optional<unsigned>> words_;
  unsigned registerCount_;
  Pointers result_;
  std::map<Node, Escape> allocations_;
};

}  // namespace

CodeFacts factsOf(const Summary& summary, const CodeQuestion& question,
                  const Convention& convention) {
  return Verdict(summary, question, convention).facts();
}

}  // namespace cxxtract::reader
