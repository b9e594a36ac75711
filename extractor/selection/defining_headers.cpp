#include "extractor/selection/defining_headers.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/MemoryBuffer.h>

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

struct Definition {
  fs::path header;
  std::vector<std::string> namespaces;  // as written, so some may be macros
};

using Definitions = std::multimap<std::string, Definition>;

/// The class whose body follows these words, as in `class EXPORT Name final : Base`; or nothing.
std::string classOpenedBy(llvm::ArrayRef<llvm::StringRef> words) {
  const auto* key = llvm::find_if(words, [](llvm::StringRef word) {
    return word == "class" || word == "struct" || word == "union" || word == "enum";
  });
  if (key == words.end() || *key == "enum" || llvm::is_contained(words, "template")) return "";
  const auto* end = std::find(key, words.end(), ":");
  if (end[-1] == "final") --end;
  return end - key > 1 && end[-2] != "::" ? end[-1].str() : "";
}

/// Those outside any class or function. It only lexes, as parsing every header would take longer
/// than the binding.
void addDefinitions(const fs::path& header, const clang::LangOptions& language, Definitions& all) {
  const auto file = llvm::MemoryBuffer::getFile(header.string());
  if (!file) return;
  const llvm::StringRef text = (*file)->getBuffer();
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  std::vector<llvm::StringRef> words;
  std::vector<std::string> namespaces;
  size_t bodies = 0;
  bool inDirective = false;
  clang::Token token{};
  for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
    if (token.isAtStartOfLine()) inDirective = token.is(clang::tok::hash);
    if (inDirective) continue;
    if (!token.isOneOf(clang::tok::l_brace, clang::tok::r_brace, clang::tok::semi)) {
      words.emplace_back(lexer.getBufferLocation() - token.getLength(), token.getLength());
      continue;
    }
    if (token.is(clang::tok::l_brace)) {
      const bool isLinkage = !words.empty() && words.back().starts_with('"');
      if (bodies == 0 && (isLinkage || llvm::is_contained(words, "namespace"))) {
        namespaces.emplace_back(words.back());
      } else if (bodies++ == 0) {
        all.emplace(classOpenedBy(words), Definition{header, namespaces});
      }
    } else if (token.is(clang::tok::r_brace) && bodies > 0) {
      --bodies;
    } else if (token.is(clang::tok::r_brace) && !namespaces.empty()) {
      namespaces.pop_back();
    }
    words.clear();
  }
}

/// Several are left if they are for several systems, or one is a mock.
std::set<fs::path> headersOf(const Record& record, const Definitions& definitions) {
  std::set<fs::path> named;
  std::set<fs::path> inItsNamespace;
  for (const auto& [name, each] : llvm::make_range(definitions.equal_range(record.name))) {
    named.insert(each.header);
    if (each.namespaces.empty() ? record.namespaces.empty()
                                : llvm::is_contained(record.namespaces, each.namespaces.back())) {
      inItsNamespace.insert(each.header);
    }
  }
  return inItsNamespace.empty() ? named : inItsNamespace;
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
    Definitions definitions;
    for (const fs::path& header : headersIn(library.first, library.second)) {
      if (!llvm::is_contained(api.filesRead, header.string())) {
        addDefinitions(header, unit.preprocessor().getLangOpts(), definitions);
      }
    }
    for (Record* record : records) {
      const std::set<fs::path> headers = headersOf(*record, definitions);
      if (headers.empty()) continue;
      record->definingHeader = *headers.begin();
      if (headers.size() > 1) {
        record->headerFault = headers.rbegin()->string() + " defines it too. Name the right one.";
      }
    }
  }
}

}  // namespace cxxtract
