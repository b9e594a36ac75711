// The fate of each API point.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/basics.h"

namespace cxxtract {

/// How Java reaches an API point.
enum class Via : std::uint8_t { Stub, Symbol, Offset, Constant, Bytecode };

struct ReportEntry {
  std::string cpp;   // the qualified signature
  std::string name;  // the qualified name, for --require and `explain`
  ReportKind kind{};
  Position position;
  bool isTemplated = false;  // a template, a specialisation, or a member of one
  bool isImplicit = false;

  std::optional<Skip> skip;
  std::vector<std::string> java;  // its Java forms, the main one first
  std::optional<Via> via;         // none for a type
  std::string symbol;
  std::vector<std::string> lifetimes;  // each guess, in a sentence
};

/// As users read them: `missing-symbol`.
std::string_view wordFor(ReportKind kind);
std::string_view wordFor(SkipReason reason);
std::string_view wordFor(Via via);

/// The value of one of those three types that has this word.
template <class Value>
std::optional<Value> valueOfWord(std::string_view word);

}  // namespace cxxtract
