// Which headers to read, and what to take from them.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

struct ExtractOptions {
  Target target;
  std::vector<std::string> headers;  // paths, or names on the include path
  std::vector<std::string> flags;    // for the compiler, without -std
  std::optional<Language> language;
  std::optional<std::string> standard;
  std::vector<std::string> ownHeaders;  // globs
  std::vector<std::string> includes;    // globs
  std::vector<std::string> excludes;    // globs
  std::vector<std::string> instantiations;
  std::set<Compiler> compilers;  // of the linked code, with which layouts must agree
  /// Whether the linked code defines a symbol: settles a header that is valid in both languages.
  std::function<bool(const std::string&)> isDefined;
  /// All that the user's libraries and sources define: evidence of a template's arguments.
  std::function<std::vector<std::string>()> exportedSymbols;
  std::function<void(const std::string&)> note;  // told what the user should know
};

}  // namespace cxxtract
