// Compiles a batch of pieces, and singles out those that fail.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "stubgen/compile/object_builder.h"
#include "stubgen/compile/piece_index.h"

namespace cxxtract {

struct Shard {
  Language language = Language::Cxx;
  Pieces pieces;         // without what they need
  bool isFirst = false;  // it holds the headers' own definitions

  std::vector<StubObject> objects;
  std::map<std::string, Skip> failures;
};

/// Splits pieces of one language by what they are alone, so that the cores do not change the
/// output.
std::vector<Shard> makeShards(const Pieces& pieces, Language language);

/// Fills in the shard's objects and failures.
void compileShard(Shard& shard, const Toolchain& toolchain, const PieceIndex& index,
                  const std::function<void()>& onAttempt);

}  // namespace cxxtract
