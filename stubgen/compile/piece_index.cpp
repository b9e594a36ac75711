#include "stubgen/compile/piece_index.h"

#include <set>
#include <stdexcept>

namespace cxxtract {

PieceIndex::PieceIndex(const StubSet& stubs) {
  for (const Piece& piece : stubs.pieces) {
    byName_.emplace(piece.name, &piece);
  }
}

Pieces PieceIndex::withNeeds(const Pieces& pieces) const {
  std::set<const Piece*> found;  // they are in one vector, so their addresses give their order
  Pieces pending = pieces;
  while (!pending.empty()) {
    const Piece* piece = pending.back();
    pending.pop_back();
    if (!found.insert(piece).second) {
      continue;
    }
    for (const std::string& name : piece->needs) {
      const auto needed = byName_.find(name);
      if (needed == byName_.end()) {
        throw std::logic_error(piece->name + " needs " + name + ", which is not in the plan");
      }
      pending.push_back(needed->second);
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace cxxtract
