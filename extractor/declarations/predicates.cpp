#include "extractor/declarations/predicates.h"

#include <algorithm>

namespace cxxtract {

bool isInternal(const std::vector<std::string>& namespaces) {
  return std::ranges::any_of(namespaces, [](const std::string& name) {
    return name == "detail" || name == "internal" || name == "impl";
  });
}

bool isSpecialised(const Record& record) {
  return !record.templateName.empty() ||
         (record.parent != nullptr && isSpecialised(*record.parent));
}

}  // namespace cxxtract
