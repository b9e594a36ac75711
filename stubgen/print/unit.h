// Pieces as the text of one translation unit.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/stubs.h"

namespace cxxtract {

using Pieces = std::vector<const Piece*>;

struct Unit {
  std::string fileName;
  std::string text;
  Pieces pieces;
  std::vector<size_t> starts;  // of each piece in the text

  /// Null ahead of the first piece.
  [[nodiscard]] const Piece* pieceAt(size_t offset) const;
};

/// The library's headers if `language` is theirs, then stub.h and the other support headers.
std::string printIncludes(const Compilation& compilation, Language language,
                          const std::set<std::string>& support);

std::set<std::string> supportIncludes(const Pieces& pieces);

Unit printUnit(std::string preamble, const Pieces& pieces, Language language);

/// Defines a constant of each name, in C.
std::string printTexts(const std::map<std::string, std::string>& texts);

}  // namespace cxxtract
