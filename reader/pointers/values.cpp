#include "reader/pointers/values.h"

#include <algorithm>

namespace cxxtract::reader {
namespace {

using Kind = Node::Kind;

bool areAll(llvm::ArrayRef<Pointer> pointers, Kind kind) {
  return !pointers.empty() && llvm::all_of(pointers, [&](Pointer one) { return one.is(kind); });
}

/// Whether two pointers to it point into one object, so that their difference is a number.
bool isOneObject(Node node) {
  return node.is(Kind::Argument) || node.isObject() || node.is(Kind::Frame) ||
         (node.is(Kind::Field) && node.index != Node::kAnyField);
}

}  // namespace

Value Values::of(Pointers pointers) {
  if (pointers.empty()) {
    return kNull;
  }
  work_ += pointers.size();
  tidy(pointers);
  if (const auto known = numbers_.find(pointers); known != numbers_.end()) {
    return known->second;
  }
  sets_.push_back(llvm::ArrayRef(pointers).copy(storage_));
  return numbers_[sets_.back()] = sets_.size() - 1;
}

Value Values::either(Value first, Value second) {
  ++unionCount_;
  if (first == second || first == kNull || second == kNull) {
    return first | second;
  }
  Value& both = unions_[std::minmax(first, second)];
  if (both == kNull) {
    Pointers pointers;
    std::ranges::set_union(sets_[first], sets_[second], std::back_inserter(pointers));
    both = of(std::move(pointers));
  }
  return both;
}

Value Values::shift(Value value, std::int32_t by) {
  if (value == kNull || by == 0) {
    return value;
  }
  Value& moved = shifts_[{value, by}];
  if (moved == kNull) {
    moved = map(value, [&](Pointer pointer) { return shifted(pointer, by); });
  }
  return moved;
}

Value Values::blur(Value value) {
  Value& blurry = shifts_[{value, 0}];
  if (blurry == kNull) {
    blurry = map(value, blurred);
  }
  return blurry;
}

Value Values::makeVague(Value value) {
  Value& result = vague_[value];
  if (result == kNull) {
    result = map(value, vague);
  }
  return result;
}

Value Values::add(Value first, Value second) {
  if (areAll(sets_[first], Kind::Table) && areAll(sets_[second], Kind::Image)) {
    return first;
  }
  if (areAll(sets_[second], Kind::Table) && areAll(sets_[first], Kind::Image)) {
    return second;
  }
  const Value sum = either(blur(first), blur(second));
  const llvm::ArrayRef<Pointer> pointers = sets_[sum];
  return pointers.size() > 1 && pointers.back() == kNumber ? of(Pointers(pointers.drop_back()))
                                                           : sum;
}

Value Values::subtract(Value first, Value second) {
  const llvm::ArrayRef<Pointer> taken = sets_[second];
  const bool mayBeNumber = taken.empty() || taken.back() == kNumber;
  const bool isOneSymbol = !mayBeNumber && taken.front().node == taken.back().node &&
                           taken[0].node.isSymbolic() && isOneObject(taken[0].node) &&
                           taken.back().form != Pointer::Form::Difference;
  return map(first, [&](Pointer pointer) {
    const auto isSameObject = [&](Pointer other) {
      return other.node == pointer.node && other.form != Pointer::Form::Difference;
    };
    if (!mayBeNumber && isOneObject(pointer.node) && llvm::any_of(taken, isSameObject)) {
      return kNumber;
    }
    if (isOneSymbol && pointer.node.isSymbolic() && pointer.form != Pointer::Form::Difference) {
      return Pointer{pointer.node, Pointer::Form::Difference,
                     std::bit_cast<std::int32_t>(taken[0].node), pointer.isVague};
    }
    const Pointer rest = pointer.is(Kind::Frame) ? kWholeFrame : blurred(pointer);
    const auto isNumber = [](Pointer other) { return other == kNumber; };
    return llvm::all_of(taken, isNumber) && !pointer.isVague ? rest : vague(rest);
  });
}

// What is loaded and then shifted is nearly always a count, which would taint every sum.
Value Values::scramble(Value value) {
  return either(of(kNumber), map(value, [](Pointer pointer) {
                  const bool stays = pointer.is(Kind::Argument) || pointer.node.isObject() ||
                                     pointer.is(Kind::Frame);
                  return stays ? vague(blurred(pointer)) : kNumber;
                }));
}

Value Values::widen(Value old, Value more) {
  const Value both = either(old, more);
  if (both == old) {
    return old;
  }
  const auto isInFrame = [](Pointer one) { return one.is(Kind::Frame) && !one.isExact(); };
  const auto* before = llvm::find_if(sets_[old], isInFrame);
  const bool hasMoved =
      before != sets_[old].end() && llvm::find_if(sets_[both], isInFrame)->offset < before->offset;
  return hasMoved ? either(both, of(kWholeFrame)) : both;
}

}  // namespace cxxtract::reader
