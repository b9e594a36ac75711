// What one run keeps for the next. It only saves time, so no failure here is an error.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cxxtract {

/// Absent if the user has no home. The folder may not exist yet.
std::optional<std::filesystem::path> cacheFolder();

/// Bytes by key, which any number of threads and runs may read and write at once.
class FileCache {
 public:
  /// `name` is that of a folder in the cache folder.
  explicit FileCache(const std::string& name);

  /// Absent too if the entry is damaged.
  [[nodiscard]] std::optional<std::string> find(const std::string& key) const;

  void store(const std::string& key, const std::string& bytes) const;

  /// Removes what has not been read for a long time.
  void prune() const;

 private:
  [[nodiscard]] std::string fileOf(const std::string& key) const;

  std::optional<std::filesystem::path> folder_;
};

}  // namespace cxxtract
