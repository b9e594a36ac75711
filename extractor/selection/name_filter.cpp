#include "extractor/selection/name_filter.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "extractor/declarations/predicates.h"

namespace cxxtract {
namespace {

/// A glob that matches a class or a namespace covers what is in it.
bool covers(std::string_view glob, const Declaration& declaration) {
  if (glob.starts_with("::")) glob.remove_prefix(2);
  if (matchesGlob(glob, declaration.qualifiedName)) return true;
  for (const Record* parent = declaration.parent; parent != nullptr; parent = parent->parent) {
    if (matchesGlob(glob, parent->qualifiedName)) return true;
  }
  std::string path;
  for (const std::string& part : declaration.namespaces) {
    path += path.empty() ? part : "::" + part;
    if (glob == path) return true;
  }
  return false;
}

/// A class also answers to its template's name and to its aliases.
bool namesIndirectly(const std::string& glob, const Record& record) {
  return glob == record.templateName ||
         std::ranges::any_of(record.aliases, [&](const Alias* alias) {
           return alias->parent == nullptr && matchesGlob(glob, alias->qualifiedName);
         });
}

bool isPublic(const Declaration& declaration) {
  return declaration.access == Access::Public &&
         (declaration.parent == nullptr || isPublic(*declaration.parent));
}

}  // namespace

bool NameFilter::isMatch(const Declaration& declaration) {
  bool isMatched = false;
  for (const std::string& glob : options_.includes) {
    if (!covers(glob, declaration)) continue;
    // An internal name has to be asked for as such, not swept up by `lib::*`.
    const auto isNamed = [&](const std::string& part) {
      return !isInternal({part}) || glob.find(part) != std::string::npos;
    };
    if (!std::ranges::all_of(declaration.namespaces, isNamed)) continue;
    matchedGlobs_.insert(glob);
    isMatched = true;
  }
  return isMatched;
}

bool NameFilter::isTemplateMatch(const Record& record) {
  if (std::ranges::count(options_.includes, record.templateName) == 0) return false;
  matchedGlobs_.insert(record.templateName);
  return true;
}

bool NameFilter::isRoot(const Declaration& declaration) {
  if (declaration.origin != Origin::Own || !isPublic(declaration)) return false;
  return options_.includes.empty() ? !isInternal(declaration.namespaces) : isMatch(declaration);
}

bool NameFilter::isExcluded(const Declaration& declaration) const {
  return std::ranges::any_of(options_.excludes, [&](const std::string& glob) {
    return declaration.origin != Origin::Standard && covers(glob, declaration);
  });
}

bool NameFilter::isExcludedClass(const Record& record) const {
  return isExcluded(record) || (record.parent != nullptr && isExcludedClass(*record.parent)) ||
         (record.origin == Origin::Own &&
          std::ranges::any_of(options_.excludes,
                              [&](const auto& glob) { return namesIndirectly(glob, record); }));
}

void NameFilter::noteUnmatched() const {
  for (const std::string& glob : options_.includes) {
    if (matchedGlobs_.contains(glob) || !options_.note) continue;
    options_.note(
        fmt::format("--include '{}' matches nothing in the library's own headers. It "
                    "takes a qualified name, such as 'ns::Widget' or 'ns::*'.",
                    glob));
  }
}

}  // namespace cxxtract
