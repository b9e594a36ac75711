// The native half of a plan, and what the compiler found out about it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/basics.h"
#include "model/code_facts.h"

namespace cxxtract {

/// Code that stands or falls as one: a stub, or a declaration that stubs share.
struct Piece {
  enum class Kind : std::uint8_t {
    Stub,         // defines the `extern "C"` function `name`
    Declaration,  // repeated in every file that needs it, and ahead of what needs it
  };

  Kind kind = Kind::Stub;
  std::string name;  // unique; the same name has the same code in every plan of one run
  /// In a C binding, a C++ piece sees the support headers but not the library's.
  Language language = Language::Cxx;
  std::string comment;  // any text, such as the signature; the printer makes it safe
  std::string code;
  Position position;                 // for #line; may be empty
  std::set<std::string> includes;    // support headers, such as "cxxtract/text.h"
  std::vector<std::string> needs;    // names of declarations; it fails if one of them does
  std::vector<std::string> asserts;  // conditions on layout, which the printer makes static_asserts
};

struct StubSet {
  std::vector<Piece> pieces;      // a declaration comes before the pieces that need it
  std::set<std::string> symbols;  // of the library, which the binder looks up itself
  std::map<std::string, CodeQuestion> questions;  // by stub or symbol
};

struct SlotFacts {
  bool isAlwaysDereferenced = false;  // null would certainly fault
};

struct StubFacts {
  std::vector<SlotFacts> slots;  // one for each parameter of the stub
  /// All its code is in sight, and it cannot block, call back or loop for ever.
  bool isAllInSight = false;
  /// Besides, its running time has a small constant bound.
  bool isCritical = false;
  /// An exception from a callback would pass only through code in sight, with no way to terminate.
  bool canUnwind = false;
  /// It is critical, and needs no more alignment of its arguments than Java's arrays have.
  bool canUseJavaHeap = false;
  bool usesThreadLocal = false;
  /// All its code is in sight, and it writes no thread-local variable of those that it uses.
  bool onlyReadsThreadLocal = false;
  bool returnsThreadLocal = false;  // an address within one
  std::string bytecode;             // the compact form of a leaf; empty for other stubs
};

/// What only the compiler and the linker know.
struct Facts {
  /// By piece. The reason is DoesNotCompile or MissingSymbol.
  std::map<std::string, Skip> failures;
  std::map<std::string, StubFacts> stubs;  // those that compile and link
  std::set<std::string> missingSymbols;    // out of StubSet::symbols
  std::map<std::string, CodeFacts> code;   // for the questions whose functions were found
};

}  // namespace cxxtract
