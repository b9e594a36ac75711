// The user's word on single API points, from the configuration file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

/// A parameter is given by its name or its position from 1; the receiver is `this`.
struct Rule {
  enum class Ownership : std::uint8_t { Owned, Borrowed };

  std::string pattern;  // a glob over qualified names; `name(types)` picks one overload
  Position position;    // in the configuration file

  std::optional<std::string> rename;
  bool exclude = false;
  std::optional<Ownership> result;  // also for objects that come back through parameters
  std::optional<std::vector<std::string>> keeps;  // exactly these; empty means none
  std::vector<std::string> adopts;
  std::optional<std::vector<std::string>> destroys;  // exactly these
  std::optional<std::vector<std::string>> releases;  // exactly these are no longer kept
  /// From an array parameter, a pointer field (`this`) or `result`, to the parameters, members
  /// and numbers whose product is its length. An empty value says that it has none, and of an index
  /// that it has no bound.
  std::map<std::string, std::string> lengths;
  std::optional<std::string> free;  // on a handle type or a function: what frees the result
  std::optional<bool> unwinds;      // whether Java's exceptions may unwind through the function
};

}  // namespace cxxtract
