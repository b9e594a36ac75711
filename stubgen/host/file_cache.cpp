#include "stubgen/host/file_cache.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include "stubgen/host/digest.h"

namespace cxxtract {

namespace fs = std::filesystem;

std::optional<fs::path> cacheFolder() {
  llvm::SmallString<128> folder;
  if (!llvm::sys::path::cache_directory(folder)) {
    return std::nullopt;
  }
  return fs::path(folder.c_str()) / "cxxtract";
}

FileCache::FileCache(const std::string& name) : folder_(cacheFolder()) {
  if (folder_) {
    *folder_ /= name;
  }
}

// LLVM prunes only files with this prefix.
std::string FileCache::fileOf(const std::string& key) const {
  return folder_ ? *folder_ / ("llvmcache-" + digest(key)) : "";
}

std::optional<std::string> FileCache::find(const std::string& key) const {
  const auto buffer = llvm::MemoryBuffer::getFile(fileOf(key));
  if (!buffer) {
    return std::nullopt;
  }
  const auto [checksum, bytes] = (*buffer)->getBuffer().split('\n');
  return checksum == digest(bytes) ? std::optional(bytes.str()) : std::nullopt;
}

void FileCache::store(const std::string& key, const std::string& bytes) const {
  if (!folder_) {
    return;
  }
  std::error_code ignored;
  fs::create_directories(*folder_, ignored);
  // It writes aside and renames, so that a reader sees all of an entry or none.
  llvm::consumeError(llvm::writeToOutput(fileOf(key), [&](llvm::raw_ostream& stream) {
    stream << digest(bytes) << '\n' << bytes;
    return llvm::Error::success();
  }));
}

void FileCache::prune() const {
  if (folder_) {
    llvm::CachePruningPolicy policy;
    policy.Expiration = std::chrono::days(30);
    llvm::pruneCache(folder_->native(), policy);
  }
}

}  // namespace cxxtract
