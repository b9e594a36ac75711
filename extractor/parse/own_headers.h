// Which files are the library's own.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include <string>
#include <vector>

#include "extractor/parse/translation_unit.h"

namespace cxxtract {

class OwnHeaders {
 public:
  OwnHeaders(const TranslationUnit& unit, const std::vector<std::string>& globs);

  /// Text that a macro produces counts where the macro is used.
  [[nodiscard]] bool contains(clang::SourceLocation location) const;
  /// Whether it is in a header of the compiler, the standard library or POSIX.
  [[nodiscard]] bool isPlatform(clang::SourceLocation location) const;

 private:
  const clang::SourceManager& sources_;
  llvm::DenseSet<const clang::FileEntry*> files_;
  llvm::DenseSet<const clang::FileEntry*> platform_;
};

}  // namespace cxxtract
