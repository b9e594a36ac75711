// A plan's pieces, by what they need.
#pragma once

#include <string>
#include <unordered_map>

#include "stubgen/print/unit.h"

namespace cxxtract {

class PieceIndex {
 public:
  explicit PieceIndex(const StubSet& stubs);

  /// The pieces and all that they need, in the plan's order.
  [[nodiscard]] Pieces withNeeds(const Pieces& pieces) const;

 private:
  std::unordered_map<std::string, const Piece*> byName_;
};

}  // namespace cxxtract
