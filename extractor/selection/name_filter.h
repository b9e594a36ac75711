// What --include and --exclude say of each declaration.
#pragma once

#include <string>
#include <unordered_set>

#include "extractor/parse/extract_options.h"
#include "model/api.h"

namespace cxxtract {

class NameFilter {
 public:
  explicit NameFilter(const ExtractOptions& options) : options_(options) {}

  [[nodiscard]] bool hasIncludes() const { return !options_.includes.empty(); }

  /// Whether an --include covers it.
  bool isMatch(const Declaration& declaration);
  /// Whether an --include names the template of which it is a specialisation.
  bool isTemplateMatch(const Record& record);
  /// Whether it is bound for its own sake, and not only if something needs it.
  bool isRoot(const Declaration& declaration);

  [[nodiscard]] bool isExcluded(const Declaration& declaration) const;
  [[nodiscard]] bool isExcludedClass(const Record& record) const;

  /// Tells the user of each --include that nothing has matched.
  void noteUnmatched() const;

 private:
  const ExtractOptions& options_;
  std::unordered_set<std::string> matchedGlobs_;
};

}  // namespace cxxtract
