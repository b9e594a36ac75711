// What the stack of machine code holds at one point. Offsets count from the stack pointer at entry.
#pragma once

#include <limits>
#include <vector>

#include "reader/code/processor.h"
#include "reader/pointers/values.h"

namespace cxxtract::reader {

class Frame {
 public:
  Frame(Values& values, const Convention& convention)
      : values_(&values), convention_(&convention) {}

  [[nodiscard]] Value load(Pointer place) const;

  /// Gives whether anything changed.
  bool store(Pointer place, Value value, bool replaces);

  /// Notes that a function starts by putting the register of this argument there.
  void noteSaved(Pointer place, unsigned word);

  /// All that a call may find as its arguments on the stack, which start at `first`.
  [[nodiscard]] Value outgoingArguments(Pointer first) const;

  /// Forgets what lies below the stack pointer, and which words were written for the call.
  void finishCall(std::int32_t stackPointer);

  /// Notes that other memory points here, so that any later call may look.
  void expose(std::int32_t offset) { exposedFrom_ = std::min(exposedFrom_, offset); }
  [[nodiscard]] Value exposed() const;

  /// Gives whether anything changed.
  bool include(const Frame& other, bool widens);

  [[nodiscard]] size_t size() const { return slots_.size(); }

 private:
  static constexpr std::int32_t kNowhere = std::numeric_limits<std::int32_t>::max();

  struct Slot {
    std::int32_t offset = 0;
    Value value = kNull;
    bool isRecent = false;         // written since the last call
    std::uint16_t savedWords = 0;  // a bit for each argument whose register was saved here

    bool operator==(const Slot&) const = default;
  };

  [[nodiscard]] llvm::ArrayRef<Slot> slotsFrom(std::int32_t offset) const;
  [[nodiscard]] Value unwrittenAt(std::int32_t offset) const;
  [[nodiscard]] Value variadicsBelow(std::int32_t end) const;
  bool spread(std::int32_t from, Value value);

  Values* values_;
  const Convention* convention_;
  std::vector<Slot> slots_;  // by offset
  // What was stored at offsets that are not known.
  Value spread_ = kNull;
  std::int32_t spreadFrom_ = kNowhere;
  std::int32_t exposedFrom_ = kNowhere;
};

}  // namespace cxxtract::reader
