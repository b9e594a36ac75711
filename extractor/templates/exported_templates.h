// The specialisations that the library's compiled code has, read from the names of its symbols.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "extractor/declarations/declaration_table.h"

namespace cxxtract {

class ExportedTemplates {
 public:
  ExportedTemplates(Speller& speller, std::vector<std::string> symbols);

  /// Each as C++ that names it, such as `::ns::Grid<float, 3>`, in a repeatable order.
  [[nodiscard]] std::set<std::string> of(const clang::TemplateDecl& pattern) const;

 private:
  Speller& speller_;
  std::vector<std::string> symbols_;
};

}  // namespace cxxtract
