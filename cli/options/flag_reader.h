// Goes through a compiler's flags, whose values may be attached or the next word.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

class FlagReader {
 public:
  explicit FlagReader(std::vector<std::string> flags) : flags_(std::move(flags)) {}

  [[nodiscard]] bool atEnd() const { return next_ == flags_.size(); }

  [[nodiscard]] const std::string& peek() const { return flags_[next_]; }

  std::string take() { return flags_[next_++]; }

  /// Takes nothing unless the next word starts with `flag`.
  std::optional<std::string> takeValueOf(const std::string& flag) {
    if (!peek().starts_with(flag)) {
      return std::nullopt;
    }
    const std::string attached = take().substr(flag.size());
    if (attached.empty() && atEnd()) {
      throw UserError(fmt::format("the flag {} needs a value.", flag));
    }
    return attached.empty() ? take() : attached;
  }

 private:
  std::vector<std::string> flags_;
  size_t next_ = 0;
};

}  // namespace cxxtract
