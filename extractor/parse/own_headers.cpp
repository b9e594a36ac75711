#include "extractor/parse/own_headers.h"

#include <clang/Lex/HeaderSearch.h>

#include <algorithm>
#include <filesystem>

namespace cxxtract {
namespace {

using Path = std::filesystem::path;

bool isUnder(const Path& file, const Path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

bool isUnderAny(const Path& file, const std::vector<Path>& folders) {
  return std::ranges::any_of(folders, [&](const Path& folder) { return isUnder(file, folder); });
}

/// The folders on the include path.
class SearchRoots {
 public:
  SearchRoots(const clang::HeaderSearch& search, const Target& target) : target_(target) {
    for (const clang::DirectoryLookup& folder : search.search_dir_range()) {
      const Path path = std::filesystem::weakly_canonical(absolutePath(folder.getName()));
      all_.push_back(path);
      if (folder.isSystemHeaderDirectory()) system_.push_back(path);
    }
  }

  /// Whether headers of other libraries may lie there too, unlike in any folder below /usr/include.
  [[nodiscard]] bool isShared(const Path& folder) const {
    if (!llvm::is_contained(all_, folder)) return false;
    return isCompilers(folder) || llvm::is_contained(system_, folder) ||
           !isUnderAny(folder, system_);
  }

  /// `lib/parsers` is a part of `lib` if that holds only folders, and else a library of its own.
  [[nodiscard]] Path libraryAround(Path folder) const {
    const auto isRoot = [&](const Path& path) { return llvm::is_contained(all_, path); };
    const auto holdsOnlyFolders = [](const Path& path) {
      std::error_code unreadable;
      return std::ranges::all_of(std::filesystem::directory_iterator(path, unreadable),
                                 [](const auto& entry) { return entry.is_directory(); });
    };
    if (!isUnderAny(folder, all_)) return folder;
    while (!isRoot(folder) && !isRoot(folder.parent_path()) &&
           holdsOnlyFolders(folder.parent_path())) {
      folder = folder.parent_path();
    }
    return folder;
  }

  /// A search root inside the folder, such as third_party/, starts another library.
  [[nodiscard]] bool isInLibraryFolder(const Path& file, const Path& folder) const {
    return isUnder(file, folder) && std::ranges::none_of(all_, [&](const Path& root) {
             return root != folder && isUnder(root, folder) && isUnder(file, root);
           });
  }

  [[nodiscard]] bool isPlatformHeader(const Path& file) const {
    return std::ranges::any_of(system_, [&](const Path& root) {
      if (!isUnder(file, root)) return false;
      const std::string first = file.lexically_relative(root).begin()->stem();
      return isCompilers(root) || target_.systemHeaders.contains(first);
    });
  }

 private:
  [[nodiscard]] bool isCompilers(const Path& root) const {
    return llvm::is_contained(root, "c++") ||
           isUnder(root, std::filesystem::weakly_canonical(target_.resourceFolder));
  }

  const Target& target_;
  std::vector<Path> all_;
  std::vector<Path> system_;
};

Path realPath(clang::FileEntryRef file) {
  return std::filesystem::weakly_canonical(absolutePath(file.getName()));
}

bool matchesAny(const std::vector<std::string>& globs, clang::FileEntryRef file) {
  const std::string path = absolutePath(file.getName());
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    return matchesGlob("*/" + glob, path) || matchesGlob(absolutePath(glob), path);
  });
}

}  // namespace

OwnHeaders::OwnHeaders(const TranslationUnit& unit, const std::vector<std::string>& globs)
    : sources_(unit.sources()) {
  const SearchRoots roots(unit.preprocessor().getHeaderSearchInfo(), unit.target());
  std::vector<Path> folders;
  std::vector<const clang::FileEntry*> pending;
  llvm::DenseMap<const clang::FileEntry*, std::vector<clang::FileEntryRef>> quoted;
  // What only a sibling header brings in is bound as a neighbour is.
  const std::vector<std::string> siblings = unit.compilation().siblings;
  const auto named = llvm::ArrayRef(unit.inclusions()).take_until([&](const Inclusion& inclusion) {
    return !inclusion.from && llvm::is_contained(siblings, absolutePath(inclusion.file.getName()));
  });
  for (const Inclusion& inclusion : named) {
    if (inclusion.from) {
      if (inclusion.isQuoted) quoted[*inclusion.from].push_back(inclusion.file);
      continue;
    }
    pending.push_back(inclusion.file);
    const Path path = realPath(inclusion.file);
    const Path folder = path.parent_path();
    folders.push_back(roots.isShared(folder) ? folder / path.stem() : roots.libraryAround(folder));
  }
  llvm::DenseSet<const clang::FileEntry*> seen;
  for (const Inclusion& inclusion : unit.inclusions()) {
    if (!seen.insert(inclusion.file).second) continue;
    const Path path = realPath(inclusion.file);
    // `lib.h` is as much a part of `lib.hpp` as `lib/` is.
    const auto holdsIt = [&](const Path& folder) {
      return roots.isInLibraryFolder(path, folder) || path.parent_path() / path.stem() == folder;
    };
    if (roots.isPlatformHeader(path)) platform_.insert(inclusion.file);
    if (&inclusion >= named.end()) continue;
    if (matchesAny(globs, inclusion.file) ||
        (std::ranges::any_of(folders, holdsIt) && !platform_.contains(inclusion.file))) {
      pending.push_back(inclusion.file);
    }
  }
  while (!pending.empty()) {
    const clang::FileEntry* file = pending.back();
    pending.pop_back();
    if (!files_.insert(file).second) continue;
    for (const clang::FileEntryRef included : quoted[file]) {
      if (!files_.contains(included) && !platform_.contains(included)) {
        pending.push_back(included);
      }
    }
  }
}

bool OwnHeaders::contains(clang::SourceLocation location) const {
  return location.isValid() && files_.contains(sources_.getFileEntryForID(
                                   sources_.getFileID(sources_.getExpansionLoc(location))));
}

bool OwnHeaders::isPlatform(clang::SourceLocation location) const {
  return platform_.contains(sources_.getFileEntryForID(sources_.getFileID(location)));
}

}  // namespace cxxtract
