#include "reader/flow/memory.h"

namespace cxxtract::reader {
namespace {

using Kind = Node::Kind;

// Dropping a comparison only withholds a hint.
constexpr size_t kMostSought = 12;

bool isOwn(Pointer pointer) { return pointer.node.isObject() || pointer.is(Kind::Frame); }

bool isInert(Pointer place) { return place.is(Kind::Inert) || place.node.isInertData(); }

bool mayOverlap(Pointer first, Pointer second) {
  return !first.isExact() || !second.isExact() ||
         std::abs(first.offset - second.offset) < kWordSize;
}

}  // namespace

Value Memory::loadOne(Pointer place) {
  if (place.node.isSymbolic()) {
    return values_.of(behind(place));
  }
  if (place.is(Kind::Image)) {
    return values_.of(constants_.load(place));
  }
  if (!isOwn(place)) {
    return values_.of(place.is(Kind::Table) ? kGlobal : place);
  }
  const Value value = loadFromOwn(place);
  return place.isExact() && !place.isVague
             ? value
             : makeVague(value, place.is(Kind::Heap) && !place.isVague);
}

bool Memory::isLost(Node node) const {
  return lost_.contains(node) || (node.isSymbolic() && lost_.contains(argumentNode(node.word)));
}

// What is lost already need not be followed on a guess, which keeps the sets small.
Value Memory::makeVague(Value value, bool keepsAllocations) {
  const std::pair<Value, unsigned> key{value, keepsAllocations};
  if (const auto known = vague_.find(key); known != vague_.end()) {
    return known->second;
  }
  return vague_[key] = values_.map(value, [&](Pointer pointer) {
    if (keepsAllocations && pointer.is(Kind::Heap) && !pointer.isVague) {
      return pointer;
    }
    return vague(isLost(pointer.node) ? kUnknown : pointer);
  });
}

Value Memory::loadFromOwn(Pointer place) {
  if (place.is(Kind::Frame)) {
    return frame_->load(place);
  }
  Contents& contents = contents_[place.node];
  contents.readers.insert(block_);
  Value value = contents.foreign;
  for (const auto& [cell, held] : contents.cells) {
    if (mayOverlap(cell, place)) {
      value = values_.either(value, cell.isExact() ? held : makeVague(held, true));
    }
  }
  return value;
}

Value Memory::load(Value places) {
  Value value = kNull;
  for (const Pointer place : values_[places]) {
    value = values_.either(value, loadOne(place));
  }
  return value;
}

Value Memory::reach(Value places) {
  Value reached = values_.blur(load(values_.blur(places)));
  for (Value before = kNull; reached != before;) {
    before = reached;
    reached = values_.either(reached, values_.blur(load(reached)));
  }
  return reached;
}

void Memory::grow(Contents& contents, Value& held, Value more) {
  if (const Value old = std::exchange(held, values_.widen(held, more)); held != old) {
    llvm::append_range(stale_, std::exchange(contents.readers, {}));
  }
}

void Memory::store(Value places, Value stored, bool replaces) {
  for (Pointer place : values_[places]) {
    const bool isVague =
        std::exchange(place.isVague, false) || place.form == Pointer::Form::Difference;
    const bool isSpread = place.is(Kind::Frame) && !place.isExact();
    const Value value = isVague || isSpread ? values_.makeVague(stored) : stored;
    if (place.is(Kind::Frame)) {
      frameVersion_ += frame_->store(place, value, replaces && values_[places].size() == 1) ? 1 : 0;
    } else if (value == kNull || values_[value].front() == kNumber || place == kNumber ||
               isInert(place)) {
      continue;
    } else if (place.node.isObject()) {
      Contents& contents = contents_[place.node];
      grow(contents, contents.cells[place], value);
    } else if (place.is(Kind::Image)) {
      storeOutside(exactly({Kind::Global, 1, place.node.index}, place.offset), value);
    } else {
      storeOutside(place.is(Kind::Table) ? kGlobal : place, value);
    }
  }
}

void Memory::storeOutside(Pointer place, Value value) {
  Value& held = contents_[place.node].cells[place];
  held = values_.either(held, value);
  if (llvm::none_of(values_[value], isOwn)) {
    return;
  }
  const Value around =
      values_.of(vague(place.node.isSymbolic() ? behind(behind(place)) : kUnknown));
  for (const Pointer pointer : values_[value]) {
    if (pointer.is(Kind::Heap)) {
      Contents& contents = contents_[pointer.node];
      grow(contents, contents.foreign, around);
    }
  }
  // A local cannot be kept, but while the function runs, anyone may now take what is in it.
  for (const Pointer pointer : values_[values_.either(value, reach(value))]) {
    if (pointer.is(Kind::Frame)) {
      frame_->expose(pointer.offset);
    }
    if (pointer.is(Kind::Frame) || pointer.is(Kind::Local)) {
      lose(values_.of(pointer));
    }
  }
}

void Memory::lose(Value value) {
  if (llvm::any_of(values_[value], isOwn)) {
    Pointers own(values_[value]);
    llvm::erase_if(own, std::not_fn(isOwn));
    value = values_.either(value, reach(values_.of(own)));
  }
  for (const Pointer pointer : values_[value]) {
    if (pointer.is(Kind::Frame)) {
      frameVersion_ += frame_->store(blurred(pointer), values_.of(vague(kUnknown)), false) ? 1 : 0;
    } else if (pointer.node.isObject()) {
      Contents& contents = contents_[pointer.node];
      grow(contents, contents.foreign, values_.of(vague(kUnknown)));
    }
    if ((pointer.node.isSymbolic() || pointer.is(Kind::Heap)) &&
        lost_.insert(pointer.node).second) {
      vague_.clear();
    }
  }
}

void Memory::seek(Value value, Value among) {
  for (const Pointer wanted : values_[value]) {
    if (wanted != exactly(wanted.node) || !wanted.node.isSymbolic()) {
      continue;
    }
    for (const Pointer other : values_[among]) {
      if (other.node.isSymbolic() && !other.is(Kind::Argument) &&
          other.node.word != wanted.node.word) {
        sought_.emplace(wanted.node, other.node.word);
      }
    }
  }
  while (sought_.size() > kMostSought) {
    sought_.erase(std::prev(sought_.end()));
  }
}

}  // namespace cxxtract::reader
