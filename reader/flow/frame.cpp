#include "reader/flow/frame.h"

#include <algorithm>

namespace cxxtract::reader {
namespace {

// Padding, and fields that are not initialised, leave holes among arguments.
constexpr std::int32_t kLargestHole = 4 * kWordSize;

/// A variable lies either among the function's own or among its arguments, and never in both.
std::int32_t endOfVariableAt(std::int32_t offset) {
  return offset < 0 ? 0 : std::numeric_limits<std::int32_t>::max();
}

}  // namespace

llvm::ArrayRef<Frame::Slot> Frame::slotsFrom(std::int32_t offset) const {
  const auto first = std::ranges::lower_bound(slots_, offset, {}, &Slot::offset);
  return llvm::ArrayRef(slots_).drop_front(first - slots_.begin());
}

Value Frame::unwrittenAt(std::int32_t offset) const {
  const Value spread = offset >= spreadFrom_ ? spread_ : kNull;
  const std::int32_t firstArgument = convention_->returnAddressSize + convention_->homeSize;
  if (offset < firstArgument) {
    return spread;
  }
  const unsigned word =
      convention_->argumentRegisters.size() + ((offset - firstArgument) / kWordSize);
  return values_->either(spread, values_->of(exactly(argumentNode(word))));
}

// The registers are saved in their order, which tells them from parameters that were spilled.
Value Frame::variadicsBelow(std::int32_t end) const {
  const auto holds = [&](std::int32_t offset, unsigned word) {
    const llvm::ArrayRef<Slot> slots = slotsFrom(offset);
    return !slots.empty() && slots[0].offset == offset &&
           (((slots[0].savedWords >> word) & 1) != 0 ||
            llvm::is_contained((*values_)[slots[0].value], exactly(argumentNode(word))));
  };
  Value value = kNull;
  for (unsigned last = 1; last < convention_->argumentRegisters.size(); ++last) {
    std::int32_t offset = end - kWordSize;
    for (unsigned word = last; word <= last && holds(offset, word); --word, offset -= kWordSize) {
      value = values_->either(value, slotsFrom(offset)[0].value);
    }
  }
  return value;
}

Value Frame::load(Pointer place) const {
  const std::int32_t end =
      place.isExact() ? place.offset + kWordSize : endOfVariableAt(place.offset);
  Value value = kNull;
  bool isWritten = false;
  for (const Slot& slot : slotsFrom(place.offset - kWordSize + 1)) {
    if (slot.offset >= end) {
      break;
    }
    value = values_->either(value, slot.value);
    isWritten |= slot.offset == place.offset;
  }
  if (place.isExact()) {
    return isWritten ? value : values_->either(value, unwrittenAt(place.offset));
  }
  value = values_->either(value, spread_);
  if (convention_->countsVariadicsBack) {
    value = values_->either(value, variadicsBelow(place.offset));
  }
  return place.offset < 0 ? value
                          : values_->either(value, values_->of(exactly(argumentNode(kStackWords))));
}

bool Frame::store(Pointer place, Value value, bool replaces) {
  if (!place.isExact()) {
    return value != kNull && spread(place.offset, value);
  }
  auto slot = std::ranges::lower_bound(slots_, place.offset, {}, &Slot::offset);
  if (slot == slots_.end() || slot->offset != place.offset) {
    slot = slots_.insert(slot, {place.offset, unwrittenAt(place.offset)});
  }
  const Value old = slot->value;
  slot->value = replaces ? value : values_->either(old, value);
  slot->isRecent = true;
  return slot->value != old;
}

void Frame::noteSaved(Pointer place, unsigned word) {
  const auto slot = std::ranges::lower_bound(slots_, place.offset, {}, &Slot::offset);
  if (slot != slots_.end() && place == exactly(kWholeFrame.node, slot->offset)) {
    slot->savedWords |= 1U << word;
  }
}

bool Frame::spread(std::int32_t from, Value value) {
  const Value all = values_->either(spread_, value);
  bool changed = from < spreadFrom_ || all != spread_;
  spread_ = all;
  spreadFrom_ = std::min(spreadFrom_, from);
  for (Slot& slot : slots_) {
    if (slot.offset >= from && slot.offset < endOfVariableAt(from)) {
      const Value old = std::exchange(slot.value, values_->either(slot.value, value));
      changed |= slot.value != old;
    }
  }
  return changed;
}

// A callee owns its arguments, so they are written anew for each call, from the stack pointer up.
Value Frame::outgoingArguments(Pointer first) const {
  if (!first.isExact() || first.offset >= 0) {
    return load(blurred(first));
  }
  const bool isCopiedIn = spreadFrom_ <= first.offset;
  Value value = isCopiedIn ? spread_ : kNull;
  std::int32_t reach = first.offset;
  for (const Slot& slot : slotsFrom(first.offset)) {
    if (slot.offset >= 0 || (slot.offset > reach && !isCopiedIn)) {
      break;
    }
    if (slot.isRecent) {
      value = values_->either(value, slot.value);
      reach = slot.offset + kLargestHole;
    }
  }
  return value;
}

void Frame::finishCall(std::int32_t stackPointer) {
  slots_.erase(slots_.begin(), std::ranges::lower_bound(slots_, stackPointer, {}, &Slot::offset));
  for (Slot& slot : slots_) {
    slot.isRecent = false;
  }
}

Value Frame::exposed() const {
  return exposedFrom_ == kNowhere
             ? kNull
             : values_->of(Pointer{kWholeFrame.node, Pointer::Form::Somewhere, exposedFrom_});
}

bool Frame::include(const Frame& other, bool widens) {
  const auto join = [&](Value mine, Value theirs) {
    return widens ? values_->widen(mine, theirs) : values_->either(mine, theirs);
  };
  std::vector<Slot> slots;
  slots.reserve(std::max(slots_.size(), other.slots_.size()));
  llvm::ArrayRef<Slot> mine = slots_;
  llvm::ArrayRef<Slot> theirs = other.slots_;
  while (!mine.empty() || !theirs.empty()) {
    const std::int32_t offset = std::min(mine.empty() ? kNowhere : mine[0].offset,
                                         theirs.empty() ? kNowhere : theirs[0].offset);
    const auto take = [&](llvm::ArrayRef<Slot>& rest, const Frame& frame) {
      return !rest.empty() && rest[0].offset == offset ? rest.consume_front()
                                                       : Slot{offset, frame.unwrittenAt(offset)};
    };
    const Slot first = take(mine, *this);
    const Slot second = take(theirs, other);
    slots.push_back({offset, join(first.value, second.value), first.isRecent || second.isRecent,
                     static_cast<std::uint16_t>(first.savedWords | second.savedWords)});
  }
  const Value spread = join(spread_, other.spread_);
  const bool changed = slots != slots_ || spread != spread_ || other.spreadFrom_ < spreadFrom_ ||
                       other.exposedFrom_ < exposedFrom_;
  slots_ = std::move(slots);
  spread_ = spread;
  spreadFrom_ = std::min(spreadFrom_, other.spreadFrom_);
  expose(other.exposedFrom_);
  return changed;
}

}  // namespace cxxtract::reader
