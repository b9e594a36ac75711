// Gives a symbol the name under which GCC put it in the library, where Clang's is another.
#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "stubgen/platform/symbol_table.h"

namespace llvm {
class Module;
}

namespace cxxtract {

class GccNames {
 public:
  /// From what a symbol means to its name, which is empty where several mean the same.
  using Index = std::unordered_map<std::string, std::string>;

  explicit GccNames(const SymbolTable& symbols) : symbols_(symbols) {}

  /// Renames what the module needs, and the variables that it must share. Many threads may call
  /// this at once.
  void apply(llvm::Module& module) const;

 private:
  [[nodiscard]] std::string nameInLibrary(const std::string& symbol) const;
  void index() const;

  const SymbolTable& symbols_;
  mutable std::once_flag isIndexed_;
  mutable Index byMeaning_;
  mutable Index byUntaggedMeaning_;
};

}  // namespace cxxtract
