#include "extractor/selection/defining_headers.h"

#include <clang/Lex/HeaderSearch.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

#include <filesystem>
#include <map>
#include <set>

namespace cxxtract {
namespace {

namespace fs = std::filesystem;

/// A header may lie at the top of any tree at all.
constexpr size_t kMostEntries = 5000;

bool isSystemFolder(const TranslationUnit& unit, const fs::path& folder) {
  return llvm::any_of(unit.preprocessor().getHeaderSearchInfo().search_dir_range(),
                      [&](const clang::DirectoryLookup& system) {
                        return system.isSystemHeaderDirectory() &&
                               absolutePath(system.getName()) == folder;
                      });
}

/// In the folder and those just below it, under a name that starts with `prefix`.
std::set<fs::path> headersIn(const fs::path& folder, const std::string& prefix) {
  std::set<fs::path> headers;
  std::error_code unreadable;
  size_t count = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              unreadable);
       entry != fs::recursive_directory_iterator() && ++count < kMostEntries;
       entry.increment(unreadable)) {
    const fs::path& path = entry->path();
    const bool isRelated = entry.depth() > 0 || path.filename().string().starts_with(prefix);
    if (!isRelated || entry.depth() > 0) entry.disable_recursion_pending();
    if (isRelated && llvm::is_contained({".h", ".hh", ".hpp", ".hxx"}, path.extension()) &&
        entry->is_regular_file(unreadable)) {
      headers.insert(path);
    }
  }
  return headers;
}

/// By the text alone, as parsing every header would take longer than the binding.
bool defines(llvm::StringRef text, const std::string& name) {
  static const llvm::Regex kBefore("^[ \t]*(class|struct|union)[ \t]+([A-Z0-9_]+[ \t]+)*$");
  for (size_t at = text.find(name); at != llvm::StringRef::npos; at = text.find(name, at + 1)) {
    llvm::StringRef after = text.substr(at + name.size()).ltrim();
    if (after.consume_front("final")) after = after.ltrim();
    const bool opensBody =
        after.starts_with('{') || (after.starts_with(':') && !after.starts_with("::"));
    if (opensBody && kBefore.match(text.slice(text.rfind('\n', at) + 1, at))) return true;
  }
  return false;
}

}  // namespace

void findDefiningHeaders(const TranslationUnit& unit, Api& api) {
  if (!unit.isCxx()) return;
  std::map<std::pair<fs::path, std::string>, std::vector<Record*>> byLibrary;
  for (Record& record : api.records) {
    if (record.isComplete || record.skip || record.origin != Origin::Own ||
        record.parent != nullptr || !record.templateName.empty()) {
      continue;
    }
    const fs::path file = record.position.file;
    const fs::path folder = file.parent_path();
    byLibrary[{folder, isSystemFolder(unit, folder) ? file.stem().string() : ""}].push_back(
        &record);
  }
  for (const auto& [library, records] : byLibrary) {
    for (const fs::path& header : headersIn(library.first, library.second)) {
      if (llvm::is_contained(api.filesRead, header.string())) continue;
      const auto text = llvm::MemoryBuffer::getFile(header.string());
      for (Record* record : records) {
        if (text && record->definingHeader.empty() && defines((*text)->getBuffer(), record->name)) {
          record->definingHeader = header;
        }
      }
    }
  }
}

}  // namespace cxxtract
