// Finds the code that needs a symbol which nothing defines.
#pragma once

#include <llvm/ADT/MapVector.h>

#include <map>
#include <string>

#include "stubgen/platform/symbol_table.h"

namespace llvm {
class GlobalValue;
class GlobalVariable;
class Module;
}  // namespace llvm

namespace cxxtract {

class MissingSymbols {
 public:
  /// Each function or variable that cannot be linked, with the symbol that it needs.
  using Needs = llvm::MapVector<llvm::GlobalValue*, std::string>;

  explicit MissingSymbols(const SymbolTable& symbols) : symbols_(symbols) {}

  [[nodiscard]] Needs find(llvm::Module& module) const;

  /// From now on, whatever uses the variable needs `symbol`.
  void loseVariable(llvm::GlobalVariable& variable, const std::string& symbol);

  /// Erases all that cannot be linked, and returns its names with the symbols that they need.
  std::map<std::string, std::string> erase(llvm::Module& module) const;

 private:
  const SymbolTable& symbols_;
  std::map<std::string, std::string> lost_;
};

}  // namespace cxxtract
