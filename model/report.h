// The fate of each API point.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

struct ReportEntry {
  std::string cpp;   // the qualified signature
  std::string name;  // the qualified name, for --require and `explain`
  /// class, struct, union, enum, enumerator, typedef, function, method, constructor, destructor,
  /// field, variable, constant, macro, template or subclass.
  std::string kind;
  Position position;
  bool isTemplated = false;  // a template, a specialisation, or a member of one
  bool isImplicit = false;

  std::optional<Skip> skip;
  std::vector<std::string> java;  // its Java forms, the main one first
  std::string via;                // stub, symbol, offset, constant or bytecode; empty for a type
  std::string symbol;
  std::vector<std::string> lifetimes;  // each guess, in a sentence
};

}  // namespace cxxtract
