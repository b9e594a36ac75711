// Settles which calls have a shortcut, and how the binder checks that it still holds.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "model/stubs.h"
#include "model/target.h"
#include "stubgen/platform/symbol_table.h"
#include "stubgen/shortcut/prospect.h"

namespace cxxtract {

struct Shortcuts {
  /// By stub or C function, in the form that docs/bytecode.md describes.
  std::map<std::string, std::string> records;
  /// The symbols of shared libraries that the binder looks up for them.
  std::set<std::string> lookedUp;
  /// The variables that the stub library must have, each with the function that it points at.
  std::map<std::string, std::string> pointers;
};

/// What the stubs are linked with.
struct LinkedCode {
  const Target& target;
  const SymbolTable& symbols;
  std::function<std::string(const std::string& symbol, std::optional<std::int32_t> entry)>
      shortCodeOf;
};

Shortcuts settleShortcuts(const StubSet& stubs, const Prospects& prospects, const LinkedCode& code,
                          const std::string& fingerprint);

}  // namespace cxxtract
