// The classes that are needed and not yet expanded.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>

#include "model/api.h"

namespace cxxtract {

/// A specialisation's depth is the number of specialisations through whose members it was reached.
class ClassQueue {
 public:
  /// The library's own specialisations beyond it are cut off, and all count as one deeper.
  static constexpr size_t kMaxDepth = 2;

  struct Entry {
    const Record* record = nullptr;
    size_t depth = 0;
  };

  void push(const Record& record, size_t depth) {
    byDepth_[std::min(depth, kMaxDepth + 1)].push_back(&record);
  }

  /// The oldest of the shallowest, if that is no deeper than `deepest`.
  std::optional<Entry> pop(size_t deepest) {
    for (size_t depth = 0; depth <= deepest; ++depth) {
      if (byDepth_[depth].empty()) continue;
      const Entry entry{byDepth_[depth].front(), depth};
      byDepth_[depth].pop_front();
      return entry;
    }
    return std::nullopt;
  }

 private:
  std::array<std::deque<const Record*>, kMaxDepth + 2> byDepth_;
};

}  // namespace cxxtract
