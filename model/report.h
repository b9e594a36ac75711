// The fate of each API point.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/basics.h"
#include "model/evidence.h"

namespace cxxtract {

/// How Java reaches an API point.
enum class Via : std::uint8_t { Stub, Symbol, Offset, Constant, Bytecode };

/// What a contract says of one operand. A later one says more than an earlier one.
enum class Fate : std::uint8_t { Transient, Borrowed, Kept, Owned, Adopted, Destroyed };

struct ReportedClaim {
  std::string subject;  // a parameter's name, `this` or `result`
  Fate fate{};
  Evidence evidence{};
};

struct ReportEntry {
  std::string cpp;   // the qualified signature
  std::string name;  // the qualified name, for --require and `explain`
  ReportKind kind{};
  Position position;
  bool isTemplated = false;  // a template, a specialisation, or a member of one
  bool isImplicit = false;
  bool isNeighbour = false;  // not in the library's own headers, so no count includes it

  std::optional<Skip> skip;
  std::vector<std::string> java;  // its Java forms, the main one first
  std::optional<Via> via;         // none for a type
  std::string symbol;
  std::vector<std::string> lifetimes;  // each guess, in a sentence
  std::vector<ReportedClaim> contracts;
  /// It is bound, but Java cannot obtain an argument or use the result; or a class has no members.
  std::string whyUnusable;
  std::vector<std::string> platforms;  // that it is bound on; empty if on all of its JAR's

  [[nodiscard]] bool isFunction() const {
    return kind == ReportKind::Function || kind == ReportKind::Method ||
           kind == ReportKind::Constructor || kind == ReportKind::Destructor;
  }
  [[nodiscard]] bool isUsable() const { return !skip && whyUnusable.empty(); }
};

/// As users read them: `missing-symbol`.
std::string_view wordFor(ReportKind kind);
std::string_view wordFor(SkipReason reason);
std::string_view wordFor(Via via);
std::string_view wordFor(Fate fate);
std::string_view wordFor(Evidence evidence);

/// Completes "judging by ...".
std::string_view inPlainWords(Evidence evidence);

/// The value of one of those types that has this word.
template <class Value>
std::optional<Value> valueOfWord(std::string_view word);

}  // namespace cxxtract
