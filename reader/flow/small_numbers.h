// Follows small constants through registers, so that a flag can rule out a branch.
#pragma once

#include <algorithm>
#include <vector>

#include "reader/pointers/summary.h"

namespace cxxtract::reader {

class SmallNumbers {
 public:
  explicit SmallNumbers(Register count) : registers_(count, kUnknownNumber) {}

  /// At entry.
  void receive(Register id, unsigned word, const ConstantArguments& constants) {
    if (word < constants.size()) {
      set(id, constants[word] ? *constants[word] : kFirstArgument + word);
    }
  }

  /// For an operation that has a target.
  void perform(const Operation& operation) {
    using Code = Operation::Code;
    const std::optional<std::uint8_t> first = constantIn(operation.first);
    std::int32_t result = kUnknownNumber;
    if (operation.code == Code::Constant && operation.number < kFirstArgument) {
      result = std::max<std::int32_t>(operation.number, kUnknownNumber);
    } else if (operation.code == Code::Narrow ||
               (operation.code == Code::Copy && operation.number == 0)) {
      result = get(operation.first);
    } else if (operation.code == Code::HasBits && first) {
      result = (*first & operation.number) != 0 ? 1 : 0;
    } else if (operation.code == Code::Differs && first) {
      result = *first != operation.number ? 1 : 0;
    }
    set(operation.target, result);
  }

  void forget(Register id) { set(id, kUnknownNumber); }

  [[nodiscard]] std::optional<std::uint8_t> constantIn(Register id) const {
    return get(id) >= 0 && get(id) < kFirstArgument ? std::optional(get(id)) : std::nullopt;
  }

  /// The word of the argument that the register still holds.
  [[nodiscard]] std::optional<unsigned> argumentIn(Register id) const {
    return get(id) >= kFirstArgument ? std::optional(get(id) - kFirstArgument) : std::nullopt;
  }

  /// Of the first `count` registers. Gives whether anything changed.
  bool include(const SmallNumbers& other, Register count) {
    bool changed = false;
    for (Register id = 0; id < count; ++id) {
      if (registers_[id] != other.registers_[id] && registers_[id] != kUnknownNumber) {
        registers_[id] = kUnknownNumber;
        changed = true;
      }
    }
    return changed;
  }

 private:
  static constexpr std::int16_t kUnknownNumber = -1;
  // The numbers below it are the same at every width, signed or not.
  static constexpr std::int16_t kFirstArgument = 128;

  [[nodiscard]] std::int16_t get(Register id) const {
    return id < registers_.size() ? registers_[id] : kUnknownNumber;
  }

  void set(Register id, std::int32_t value) {
    if (id < registers_.size()) {
      registers_[id] = static_cast<std::int16_t>(value);
    }
  }

  std::vector<std::int16_t> registers_;
};

}  // namespace cxxtract::reader
