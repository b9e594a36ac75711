// The folder of the outputs, which may hold the user's own files too.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/host/files.h"
#include "cli/host/folder_lock.h"

namespace cxxtract {

/// From a file to the digest of its bytes.
using Digests = std::map<std::string, std::string>;

/// What the last good run read and wrote.
struct RunRecord {
  std::string key;  // the digest of all that it depended on, apart from `inputs`
  Digests inputs;
  Digests outputs;  // relative to the folder
  std::string summary;
  std::string warning;
  std::string names;  // as a names file has them
};

/// Holds the folder against other runs. Outputs are made aside and then moved in together, so a
/// failed run changes nothing.
class OutputFolder {
 public:
  explicit OutputFolder(const fs::path& path);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// For files that last only as long as this run.
  [[nodiscard]] fs::path workFolder() const;

  /// Where to make the new outputs.
  [[nodiscard]] fs::path stagingFolder() const;

  [[nodiscard]] const RunRecord& lastRun() const { return lastRun_; }

  /// `file` is canonical.
  [[nodiscard]] bool hasOutput(const fs::path& file) const;

  [[nodiscard]] bool outputsAreIntact() const;

  /// Replaces the last run's outputs with the staged ones, and fills in `record.outputs`. Throws
  /// UserError, having changed nothing, if a file of the user's is in the way.
  void commit(RunRecord& record);

 private:
  void removeWorkFolders() const;
  void readRecord();
  void writeRecord(const RunRecord& record, const Digests& pending) const;
  [[nodiscard]] bool isUnchangedOutput(const std::string& file) const;
  void checkWayIsFree(const std::string& file, const std::string& newDigest) const;
  void removeStale(const Digests& current) const;

  fs::path path_;
  fs::path state_;
  fs::path outermostCreated_;
  std::optional<FolderLock> lock_;
  RunRecord lastRun_;
  Digests pending_;  // what a run was moving in when it was killed
};

}  // namespace cxxtract
