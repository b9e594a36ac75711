// What one function does to memory. Only the frame is followed in order: elsewhere, a place may
// hold whatever is stored in it at any time.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "reader/flow/constants.h"
#include "reader/flow/frame.h"

namespace cxxtract::reader {

class Memory {
 public:
  Memory(Values& values, Constants& constants) : values_(values), constants_(constants) {}

  /// What follows happens in this block, and to this frame.
  void enter(Address block, Frame& frame) {
    block_ = block;
    frame_ = &frame;
  }

  Value load(Value places);

  /// All that one or more loads can give, at any offsets.
  Value reach(Value places);

  void store(Value places, Value stored, bool replaces);
  void lose(Value value);
  void free(Value value) { freed_ = values_.either(freed_, value); }

  /// Notes that `value` is compared with the contents of the arguments that `among` comes from.
  void seek(Value value, Value among);

  /// Counts the changes to frames.
  [[nodiscard]] size_t frameVersion() const { return frameVersion_; }

  /// The blocks that have read from an object which has since come to hold more.
  std::vector<Address> takeStaleBlocks() { return std::exchange(stale_, {}); }

  struct Contents {
    std::map<Pointer, Value> cells;
    /// What others may have put in an object, once they could reach it.
    Value foreign = kNull;
    std::set<Address> readers;
  };

  [[nodiscard]] const std::map<Node, Contents>& contents() const { return contents_; }
  [[nodiscard]] const std::set<Node>& lost() const { return lost_; }
  [[nodiscard]] bool isLost(Node node) const;
  [[nodiscard]] Value freed() const { return freed_; }
  [[nodiscard]] const Sought& sought() const { return sought_; }

 private:
  Value loadOne(Pointer place);
  Value loadFromOwn(Pointer place);
  Value makeVague(Value value, bool keepsAllocations);
  void storeOutside(Pointer place, Value value);
  void grow(Contents& contents, Value& held, Value more);

  Values& values_;
  Constants& constants_;
  Address block_ = 0;
  Frame* frame_ = nullptr;
  size_t frameVersion_ = 0;
  std::map<Node, Contents> contents_;
  std::vector<Address> stale_;
  std::set<Node> lost_;
  Value freed_ = kNull;
  Sought sought_;
  llvm::DenseMap<std::pair<Value, unsigned>, Value> vague_;  // while no more is lost
};

}  // namespace cxxtract::reader
